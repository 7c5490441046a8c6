/* Finding the delimiter and the header. */
#include "packing.h"
#include "support/files.h"

typedef struct {
    const char *name;
    const char *text;
    char delimiter;
    guint skipped;
    const char *columns; /* joined by "/" */
    const char *warning; /* a word of the first, or NULL for none */
    const char *second_warning;
    DupReadOptions options;
} Case;

#define ROWS "1,Ann,5\n2,Bob,6\n3,Cy,7\n"
#define WORDS "Ann,Rome,red\nBob,Oslo,blue\nCy,Bern,green\n"
#define LOG "1,1,2\n2,1,2\n3,1,2\n4,1,2\n5,1,2\n6,1,2\n7,1,2\n8,1,2\n9,1,2\n"
#define PAIRS "Ely,1\nRye,2\nAyr,3\nHove,4\nBath,5\n"
#define CURVE "400,0.1\n401,0.2\n402,0.4\n403,0.3\n404,0.2\n405,0.1\n406,0.1\n"
#define SETTINGS "Rig,north\nSpan,20\nLamp,on\nTaken,2020-01-05\nSlit,4\n"
#define DOUBT "seems to start"
#define OTHER "looks like one too"
#define SEVERAL "seems to have several"
#define NO_HEADER "--no-header"

static const Case cases[] = {
    {"delimiter/decimal-commas", "id;amt\nk;1,5\nm;2,5\n", ';', 0, "id/amt"},
    {"delimiter/commas-in-names", "id;amt, net\nk;1,5\nm;2,5\n", ';', 0, "id/amt, net"},
    {"delimiter/lists", "id,tags\n1,a;b;c\n2,d;e;f\n3,g;h;i\n", ',', 0, "id/tags"},
    {"delimiter/pipes-in-cells", "id\ttags\n1\ta|b|c\n2\td|e|f\n", '\t', 0, "id/tags"},
    {"delimiter/addresses", "who;at\nAnn;1 Way, Ely, UK\nBob;2 Way, Rye, UK\n", ';', 0, "who/at"},
    {"delimiter/quoted-rival", "\"a;b\",\"c;d\"\n\"1;2\",\"3;4\"\n", ',', 0, "a;b/c;d"},
    {"delimiter/tab-as-blank", "a,\tb,\tc\n1,\t2,\t3\n4,\t5,\t6\n", ',', 0, "a/b/c"},
    {"delimiter/ragged", "a|b|c\n1|2\n3\n4|5|6|7\n", '|', 0, "a/b/c"},
    {"delimiter/title-with-commas", "Sales, north, 2020\nid;v\n1;2,5\n2;3,5\n", ';', 1, "id/v"},
    {"delimiter/notes-with-commas",
     "Table 3: Sales by month, 2020\nmay;june\n1,5;2,5\n3,5;4,5\n5,5;6,5\n\n"
     "Note: the figures are rounded, and may not add up\n",
     ';', 1, "may/june"},
    {"delimiter/decimal-commas-without-header",
     "Device;north\nSample;0,2 mM\nDate;17.11.2020\nBand;400,0 - "
     "700,0\nSlit;1\n400,0;0,21\n401,0;0,22\n402,0;0,19\n403,0;0,18\n404,0;0,17\n405,0;0,15\n",
     ';', 5, "400,0/0,21", DOUBT, NO_HEADER},
    {"delimiter/tabs-between-decimal-commas",
     "Rig\tnorth\nMark\t,\nTime\t09:51:40,72\t09:51:40,72\n***End***\nat\tpush\tpull\tremark\n\t0,"
     "91\t1,20\n\t0,53\t1,21\n\t0,61\t1,22\n",
     '\t', 4, "at/push/pull/remark", DOUBT},
    {"delimiter/another-in-first-table",
     "a,b\n1,2\n3,4\n\nname;city;n\nAnn Lee;Rome;5\nBob Roe;Oslo;6\nCy Dunn;Bern;7\n", ';', 4,
     "name/city/n", DOUBT},
    {"delimiter/sep-line", "sep=;\r\na,b;c\r\n1,2;3\r\n", ';', 1, "a,b/c"},
    {"delimiter/sep-line-saved-again", "\"sep=,\",,\nid,name,n\n" ROWS, ',', 1, "id/name/n"},
    {"delimiter/before-a-fault", "a;b\n1;\"x\n2;y,z\n3;y,z\n4;y,z\n", ';', 0, "a/b"},

    {"delimiter/decimal-commas-under-settings",
     "Rig: 2\nRate: 5\nt\tvolts\tremark\n0,0\t1,5\n0,1\t1,6\n0,2\t1,7\n", '\t', 2,
     "t/volts/remark"},

    {"list/plain", "name\nAnn\nBob\n", ',', 0, "name"},
    {"list/surnames", "name\nSmith, Ann\nJones, Bob\nRoe, Cy\n", ';', 0, "name"},
    {"list/long-name", "Name of customer\nSmith, Ann\nJones, Bob\n", ';', 0, "Name of customer"},
    {"list/addresses", "at\n1 Way, Ely, UK\n2 Way, Rye, UK\n9 Row, Ayr, UK\n", ';', 0, "at"},
    {"list/decimal-commas", "amount\n1,5\n2,25\n3,5\n", ';', 0, "amount"},
    {"list/thousands", "amount\n12\n1,234,567\n1,234\n9,876,543\n", ';', 0, "amount"},
    {"list/one-comma", "firm\nAcme\nZed,Ltd\nBolt\nNut\n", ';', 0, "firm"},
    {"list/tags", "tags\nred,blue\ngreen,pink\n", ';', 0, "tags"},
    {"list/baskets", "Things bought\nnut,pin,cog\nrod,cap,tie\nink,pen,pad\n", ';', 0,
     "Things bought", SEVERAL},
    {"list/or-two-columns", "Words\nDutch,Welsh\nkat,cath\nkoe,buwch\n", ';', 0, "Words", SEVERAL},
    {"list/sentence-over-surnames", "Name of the card holder\nRoe, Ann\nLee, Bob\nFox, Cy\n", ';',
     0, "Name of the card holder"},
    {"list/question", "What was best about it?\nThe staff, the food\nPrice, location\nBeds, view\n",
     ';', 0, "What was best about it?"},
    {"list/blank-second-item", "Firm name\nAcme Ltd\n\nBolt\nNut\n", ',', 0, "Firm name"},
    {"list/blank-before-field-word", "What was best about it?\nThe beds were soft\n\nPrice\nView\n",
     ',', 0, "What was best about it?"},
    {"list/blank-before-odd-item", "Email address\n\nunknown\nann@x.org\nbob@x.org\ncy@x.org\n",
     ',', 0, "Email address"},
    {"list/titles-or-items",
     "Streets of the old town\nAs at 1 May\n\nAdlerweg\nAm Damm\nHofgasse\n", ',', 0,
     "Streets of the old town", OTHER},
    {"list/addresses-with-blanks",
     "Head office\n\n9 Long Avenue Ely UK\n\nUnit 4,Mill Road,Rye UK\n12 West Drive Ayr\n5 Bay "
     "Road Hove\n",
     ';', 0, "Head office"},
    {"list/share-over-odd-item", "% done\nhalf\n10\n20\n30\n", ',', 0, "% done"},
    {"list/comment-among-items", "name\nWind\n# Heat\nTemperature\nDew\nFrost\n", ',', 0, "name"},
    {"list/paths", "/home\n/help\nindex.html\na.html\nb.html\n", ',', 0, "/home"},
    {"list/dates-in-words", "Date of birth\n12 March 1990\n3 May 1985\n", ',', 0, "Date of birth"},
    {"list/streets", "Home street address\n12 High Street\n3 Mill Road\n", ',', 0,
     "Home street address"},
    {"list/telephones", "020 7946 0958\n020 7946 0959\n020 7946 0111\n", ',', 0, "020 7946 0958",
     NO_HEADER},
    {"list/first-is-blank", "Name of customer\n\nAnn\nBob\n", ',', 0, "Name of customer"},
    {"list/colours", "#ff0000\n#00ff00\nblue\n", ',', 0, "#ff0000"},
    {"list/title", "Export of 3 March 2020\n\nid\n1\n2\n", ',', 2, "id", DOUBT},
    {"list/title-with-comma", "Table 3: Sales by month, 2020\nid\n1\n2\n3\n", ',', 1, "id", DOUBT},
    {"list/spaces", "t dose n\n1 0.5 7\n2 0.25 9\n", ',', 0, "t dose n", "--delimiter space"},
    {"list/full-names", "First and last\nAnn May Lee\nBob Van Dam\n", ',', 0, "First and last"},
    {"list/title-over-decimal-commas", "Readings of the north meter\n\nT2m\n2,2\n2,66\n3,5\n", ';',
     2, "T2m", DOUBT},
    {"list/or-table", "SEQUENCE\nred;blue\ngreen;pink\ngrey;teal\n", ',', 0, "SEQUENCE", SEVERAL},
    {"list/long-name-over-thousands",
     "Cost of all the staff\n1,008,439.00\n435,430.00\n618,091.00\n", ';', 0,
     "Cost of all the staff"},
    {"list/label-over-decimal-commas", "Prices (2020=100)\n65,0\n67,9\n69,7\n", ';', 0,
     "Prices (2020=100)"},
    {"list/of-lists", "Menu\nsoup|rice|tea\nstew|bread|pear|milk\npie|peas|jam|tea\negg|ham|figs\n",
     ',', 0, "Menu"},
    {"list/comments", "# one, two\n# three\nid\n1\n2\n", ',', 2, "id"},

    {"title/bare", "Stock\nid,name,n\n" ROWS, ',', 1, "id/name/n"},
    {"title/padded", "Stock,,\n,,\n,March,\nid,name,n\n" ROWS, ',', 3, "id/name/n"},
    {"title/over-words", "Staff list for March\nname,city,team\n" WORDS, ',', 1, "name/city/team"},
    {"title/gap-over-words", "Staff\n\nname,city\nAnn,Rome\nBob,Oslo\n", ',', 2, "name/city"},
    {"title/sentence", "Stock of nuts, bolts, and pins\nid,name,n\n" ROWS, ',', 1, "id/name/n"},
    {"title/wider-sentence", "Made as a new set,Run 2 on Friday, 3 May\nnm,abs\n400,0.1\n401,0.2\n",
     ',', 1, "nm/abs"},
    {"title/over-month-names",
     "Visits,,\nwho,when,firm\nAnn,Oct-14,Acme\n,,Bolt\n,,Nut\nBob,Nov-14,Zed\n,,Pin\n", ',', 1,
     "who/when/firm"},
    {"title/details", "Account:,12\nFrom:,2020-01-01\n\nid,name,n\n" ROWS, ',', 3, "id/name/n"},
    {"title/comments", "# a, b, c\n# made by us\nid,name,n\n" ROWS, ',', 2, "id/name/n"},
    {"title/fence", "```csv\nname,city,team\n" WORDS "```\n", ',', 1, "name/city/team"},
    {"title/fence-over-words", "```csv\nFruit,Hue\nfig,red\npear,green\n```\n", ',', 1,
     "Fruit/Hue"},
    {"title/word-and-gap-over-words", "Kunden\n\nRufname,Heimat\nAnn,Ulm\nBob,Kiel\nCy,Hof\n", ',',
     2, "Rufname/Heimat"},
    {"title/over-years", "Output,,\nland,2019,2020\nUK,1.5,2.5\nFR,3,4\n", ',', 1,
     "land/2019/2020"},
    {"title/over-blank-corner", "Output\n,a,b\n0,1,2\n1,3,4\n", ',', 1, "/a/b"},
    {"title/merged-cells", ",Size,,Price,\nid,w,h,net,tax\n1,2,3,4,5\n6,7,8,9,1\n", ',', 1,
     "id/w/h/net/tax"},
    {"title/station-line", "7231,NC,-5.0\nday,a,b,c,d,e\n1,2,3,4,5,6\n2,2,3,4,5,6\n", ',', 1,
     "day/a/b/c/d/e", DOUBT},
    {"title/settings-as-wide", "Device,Photometer\nOperator,Ann\n\nnm,abs\n400,0.1\n401,0.2\n", ',',
     3, "nm/abs", DOUBT},
    {"title/notes-below",
     "Stock,,\nid,name,n\n1,Ann,5\n2,Bob,6\nSource: us,,\nNote: none,,\n"
     "See also page 4,,\n",
     ',', 1, "id/name/n"},
    {"title/logger-line",
     "LOG5,Hill,M1000,12345,v32,met,42,Hourly\nday,volts,air\n1,2,3\n2,2,4\n3,1,5\n", ',', 1,
     "day/volts/air", DOUBT},
    {"title/settings-without-gap",
     "Model,X2\nUnits,S,\nScale,0.1,\nProbe,10,10\nLength,9,\nt,ch1,ch2\n"
     "-3,1,2\n-2,1,2\n-1,1,2\n0,1,2\n1,1,2\n2,1,2\n3,1,2\n",
     ',', 5, "t/ch1/ch2", DOUBT},
    {"title/log-without-header", "Rate: 5 Hz\nGain: 2\n1,2,3\n4,5,6\n", ',', 2, "1/2/3", NO_HEADER},

    {"title/sections", "[Setup]\nOwner,lab\nMode,fast\n[Data]\nday,a,b\n" LOG, ',', 4, "day/a/b",
     DOUBT},
    {"title/marked-lines", "!v2\n!Maker,X1,77\n!Mode:slow\nday,a,b\n" LOG, ',', 3, "day/a/b"},
    {"title/word-over-quoted-rows", "Body\nday,kg,fat\n\"1\",\"70\",\"0\"\n\"2\",\"71\",\"0\"\n",
     ',', 1, "day/kg/fat"},
    {"title/one-word-over-sparse-words",
     "Visits,,,\nOfficer,Date,Name of firm,Purpose\nAnn,,Acme,Talks\n,,Bolt,\n,,Nut,\n,,Pin,\n",
     ',', 1, "Officer/Date/Name of firm/Purpose"},
    {"title/ideographs",
     "\xE5\x90\x84\xE5\x9C\xB0\xE4\xBA\xBA\xE5\x8F\xA3\n\xE5\x9C\xB0,2020,2019,2018,"
     "2017\n\xE5\x8C\x97,1.5,2.5,7.5,1.5\n\xE5\x8D\x97,4.5,1.5,2.5,9.5\n",
     ',', 1, "\xE5\x9C\xB0/2020/2019/2018/2017"},
    {"title/over-wells",
     "Reader: 7\nMode: glow\n\n,1,2,3,4\nA,0.5,0.7,0.1,0.2\nB,0.4,0.9,0.3,0.2\n", ',', 3,
     "/1/2/3/4"},
    {"title/over-one-month",
     "Spending on cards by contract,\n\n,Oct-12\nPaper,1.5\nInk,2.5\nPens,9\n", ',', 2, "/Oct-12"},
    {"title/settings-over-curve", "Sample,A\nGain,2\nOperator,Ann\nScans,16\nnm,abs\n" CURVE, ',',
     4, "nm/abs", DOUBT},
    {"title/particulars", "latitude,longitude,zone\n51.5,0.1,GMT\n\ntime,heat\n" CURVE, ',', 3,
     "time/heat", DOUBT},
    {"title/particulars-as-wide", "Source,Station,Place\nMet,12,Ely\nday,time,b\n" LOG, ',', 2,
     "day/time/b", DOUBT},
    {"title/header-amid-comments", "# Rain by day\n#\n# day,a,b\n#\n" LOG, ',', 2, "# day/a/b"},

    {"title/two-sets-of-particulars",
     "plate,height,lid\n1,14,on\n\nlabel,signal,flashes\nUV,7,20\n\nday,a,b,c\n" LOG, ',', 6,
     "day/a/b/c", DOUBT},
    {"title/particulars-of-another-width",
     "meter,kind,from,to,grade\n71,load,2020-01-01,2020-02-01,raw\nat,watts\n" CURVE, ',', 2,
     "at/watts", DOUBT},
    {"title/footnotes",
     "i.,Orders are shown with tax where it is due\nii.,Some firms have tax taken off when they "
     "are paid\n"
     "iii.,Interest may be added if they are paid "
     "late\n\nref,firm,sum,paid\n1,Acme,5,Y\n2,Bolt,7,N\n3,Cog,9,Y\n",
     ',', 4, "ref/firm/sum/paid", DOUBT},

    {"settings/of-mixed-kinds", SETTINGS "\nday,a,b,c\n1,2,3,4\n5,6,7,8\n9,1,2,3\n", ',', 6,
     "day/a/b/c", DOUBT},
    {"settings/with-a-date", "Rig,north\nTaken,2020-01-05 10:30\nFluid,serum\n\nday,a,b\n" LOG, ',',
     4, "day/a/b", DOUBT},
    {"settings/two-with-a-date", "Name,run 4\nDate,2021-02-09T11:14:02\n\nday,a,b\n" LOG, ',', 3,
     "day/a/b", DOUBT},
    {"settings/for-each-channel",
     "Plate reader\nDevice:,9281E,9281E\nSamples:,500,500\nRate:,100,100\nSize:,5,5\nday,a,b\n" LOG,
     ',', 5, "day/a/b"},
    {"settings/under-a-word", "DataLog\nRig: 2\nLamp: on\nSlit: 4\nEye: red\nMask: none\n" LOG, ',',
     6, "1/1/2", NO_HEADER},
    {"settings/caption", "ITEM,Price level of all goods\nUNIT,Index\n\nday,a,b\n" LOG, ',', 3,
     "day/a/b", DOUBT},
    {"settings/key-to-columns",
     "SERIES\nid,label,remark\nrain,Rainfall,by gauge\nheat,Warmth,in shade\n\nday,rain,heat\n" LOG,
     ',', 5, "day/rain/heat", DOUBT},
    {"settings/then-particulars",
     SETTINGS "\nchannel,low,high,drift\nCH 1,58,29,0.1\n\nday,a,b\n" LOG, ',', 9, "day/a/b",
     DOUBT},
    {"settings/words-above-two-names", SETTINGS "Source,CH1\nSecond,Volt\n" CURVE, ',', 6,
     "Second/Volt", DOUBT},
    {"settings/gap-below-two-names", SETTINGS "Potential/V,Current/A\n\n" CURVE, ',', 5,
     "Potential/V/Current/A", DOUBT},
    {"settings/names-over-units", SETTINGS "Wave,Glow\nnm,%\n" CURVE, ',', 5, "Wave/Glow", DOUBT},
    {"settings/underlined-names", SETTINGS "\n#Wave,Glow\n#--------\n" CURVE, ',', 6, "#Wave/Glow",
     DOUBT},
    {"settings/typed",
     "TAG,SCAN\nTITLE,LABEL,Scan,Its name\nDATE,LABEL,1/2/2020,Date\nTIME,LABEL,10:00,Time\n"
     "GAIN,REAL,2.5,Gain\nCURVE,TABLE\n,t,a,b,c\n,1,2,7,4\n,5,1,7,3\n,9,1,2,8\n",
     ',', 6, "/t/a/b/c", DOUBT},
    {"settings/no-header", SETTINGS "Mask,none\nEye,red\n\n" CURVE, ',', 8, "400/0.1", DOUBT,
     NO_HEADER},
    {"settings/header-worded-as-one",
     "Kind=2\nForm=3\nColumns=a, b, c, d, e, 0\n1,7,3,9,5\n6,2,8,9,1\n2,9,4,4,6\n", ',', 2,
     "Columns=a/b/c/d/e/0"},
    {"settings/header-with-a-colon", "# Made by a script\nUnnamed: 0,glow\n" CURVE, ',', 1,
     "Unnamed: 0/glow"},
    {"settings/beside-readings",
     "Length,25,0.1,4\nStep,2020-01-05,0.2,5\nPoint,on,0.3,6\n,,0.4,7\n,,0.5,8\n,,0.6,9\n", ',', 0,
     "Length/25/0.1/4", NO_HEADER},

    {"tiers/numbered-columns",
     "Table 7: Grain by "
     "year\nYear,Rice,Wheat,Oats,Rye\n1,2,3,4,5\n1980-81,5.5,3.5,2.5,1.5\n1981-82,6.5,4.5,2.5,1."
     "5\n",
     ',', 1, "Year/Rice/Wheat/Oats/Rye"},
    {"tiers/units-above", "s,C,C,m/s\nTime,roof,door,wind\n0.5,1,2,3\n1.5,4,5,6\n2.5,7,8,9\n", ',',
     1, "Time/roof/door/wind", DOUBT},
    {"tiers/repeated-above", ",2019,2019\nage,men,women\nold,0.5,0.6\nyoung,0.1,0.2\nall,0.3,0.4\n",
     ',', 1, "age/men/women"},
    {"tiers/units-below", "Rig: 4\nstretch,force,time\nmm,N,s\n" LOG, ',', 1, "stretch/force/time"},
    {"tiers/units-and-gap", "Rig: 4\nwave,dark,light\n[nm],[n],[n]\n\n" LOG, ',', 1,
     "wave/dark/light"},
    {"tiers/subheadings-below",
     "Table 2: Trips by road\n,2001,2002,2003\nTowns,,,\n  Main roads,,,\nCars,5,6,9\nVans,1,7,2\n",
     ',', 1, "/2001/2002/2003"},

    {"kept/first-table-of-words",
     "city,land\nRome,Italy\nOslo,Norway\nEly,England\n\nday,a,b\n" LOG LOG, ',', 0, "city/land",
     OTHER},
    {"kept/first-table-of-one-row", "city,n\nRome,1\n\nday,a,b\n" LOG LOG, ',', 0, "city/n", OTHER},
    {"kept/first-table-under-title", "Report: May\n\nwho,what,why\nAnn,none,\n\nday,a,b\n" LOG LOG,
     ',', 2, "who/what/why", OTHER},
    {"kept/first-table-without-gap", "nm,abs\n" CURVE CURVE "day,a,b\n" LOG LOG LOG, ',', 0,
     "nm/abs", OTHER},
    {"kept/long-pairs-without-gap", "town,n\n" PAIRS PAIRS PAIRS "day,a,b\n" LOG LOG LOG, ',', 0,
     "town/n", OTHER},
    {"kept/first-table-of-mixed-kinds",
     "name,score\nAnn,3\nBob,absent\nCy,4\nDi,absent\nEd,5\n\nday,a,b,c\n1,2,3,4\n5,6,7,8\n9,1,2,"
     "3\n",
     ',', 0, "name/score", OTHER},
    {"kept/first-table-under-a-year",
     "Product,2024\nChairs,120\nDesks,none\nLamps,88\nBeds,40\n\nday,a,b\n" LOG LOG, ',', 0,
     "Product/2024", OTHER, NO_HEADER},
    {"kept/words-above-values", "Year,Rain\nAverage,612\nTrend,rising\n" CURVE, ',', 0,
     "Year/Rain"},
    {"kept/total-below-two-names", SETTINGS "Date,Sales\nTotal,4000\n" CURVE, ',', 5, "Date/Sales",
     DOUBT},
    {"kept/names-then-a-few-numbers", SETTINGS "1,2\n3,4\n5,6\n", ',', 0, "Rig/north", OTHER},
    {"kept/colours",
     "#FF0000,red\n#00FF00,green\nnone,clear\nblack,black\nwhite,white\ngrey,grey\n", ',', 0,
     "#FF0000/red"},
    {"kept/names-with-at-signs",
     "@context,A keyword\n@type,A class\nname,A label\nurl,A link\nsize,A count\n", ',', 0,
     "@context/A keyword"},
    {"kept/first-table-of-two-values", "Users,Sessions\n120,340\n\nday,a,b\n" LOG, ',', 0,
     "Users/Sessions", OTHER},
    {"kept/few-names-with-colons", "Date:,Amount:\n" LOG, ',', 0, "Date:/Amount:"},
    {"kept/group-of-words-first",
     "zone,x,y\nEast,none,none\nEast,late,none\n\nEast,1,2\nEast,3,5\nWest,4,4\n", ',', 0,
     "zone/x/y", OTHER},
    {"kept/unnamed-index", "Unnamed: 0,glow\n" CURVE, ',', 0, "Unnamed: 0/glow"},
    {"kept/few-names", "SAMPLE ID,TAGS,,\n1,,4.5,1\n2,,4.9,1\n3,,4.2,1\n", ',', 0,
     "SAMPLE ID/TAGS//"},
    {"kept/header-again",
     "Shares held,,\nname,n,cost\nCash,--,--\n\nname,n,cost\nAcme,1,2\nBolt,3,4\nNut,5,6\n", ',', 1,
     "name/n/cost"},
    {"kept/totals-of-another-shape",
     "Shares held on the last "
     "day,,,\nsign,n,cost,gain\nAC,1,2,3\nBO,4,5,6\nCash,--,7,8\nAll,--,9,1\n",
     ',', 1, "sign/n/cost/gain"},
    {"kept/comment-below-header", ",en,de,fr\n\n# Menu,,,\nGO,Start,Los,Aller\nEND,Quit,Aus,Fin\n",
     ',', 0, "/en/de/fr"},
    {"kept/labels-as-rows",
     "Model:,K2,K3\nMaker:,Acme,Bolt\nWatts:,800,900\nRemark:,,rare\nCost:,5,7\n", ',', 0,
     "Model:/K2/K3"},
    {"kept/list-with-blanks",
     "Usual job title\nClerk\n\nCook\n\nPorter\nGuard\n\nNurse\nCook\nClerk\n", ',', 0,
     "Usual job title"},
    {"kept/narrow-header", "id,name\n1,Ann,5,x\n2,Bob,6,y\n3,Cy,7,z\n", ',', 0, "id/name"},
    {"kept/unnamed-columns", "id,name,,,\n1,Ann,5,x,y\n2,Bob,6,y,z\n", ',', 0, "id/name///"},
    {"kept/one-name", "id,,\n" ROWS, ',', 0, "id//"},
    {"kept/one-name-over-words", "name,\nAnn,\nBob,x\nCy,y\n", ',', 0, "name/"},
    {"kept/sparse-first-rows", "a,b,c,d\n1,,,\n2,,,\nw,x,y,z\n3,4,5,6\n", ',', 0, "a/b/c/d", OTHER},
    {"kept/smaller-first-table",
     "page,views,rate\n/a,1,2\n/b,3,4\n/"
     "c,5,6\n\nday,views\n1,1\n2,1\n3,1\n4,1\n5,1\n6,1\n7,1\n8,1\n",
     ',', 0, "page/views/rate", OTHER},
    {"kept/narrow-first-table",
     "city,n\nRome,1\nOslo,2\nBern,4\n\nday,a,b\n1,1,2\n2,1,2\n3,1,2\n4,1,2\n5,1,2\n6,1,2\n", ',',
     0, "city/n", OTHER},
    {"kept/narrow-header-and-gap", "Title,Author\n\nEmma,Austen,lent\nDune,Herbert,own\n", ',', 0,
     "Title/Author"},
    {"kept/units", "t,temp,note\ns,C,\n1,2.5,x\n2,3.5,y\n", ',', 0, "t/temp/note"},
    {"kept/missing-values", "id,a,b\nn/a,n/a,n/a\n1,2,3\n4,5,6\n", ',', 0, "id/a/b"},
    {"kept/gap-below-header", "id,name,n\n\n" ROWS, ',', 0, "id/name/n"},
    {"kept/gap-in-words", "name,city\nDi,Ely\n\nAnn,Rome\nBob,Oslo\n", ',', 0, "name/city"},
    {"kept/months-as-names", "land,Jan-20,Feb-20\nUK,1,2\nFR,3,4\n", ',', 0, "land/Jan-20/Feb-20"},
    {"kept/word-among-numbers", "name,score\n\nAnn,absent\nBob,3\nCy,4\nDi,5\n", ',', 0,
     "name/score"},
    {"kept/late-word-among-dates", "item,due\nNut,\n,\nPin,TBC\nCog,2020-01-01\nRod,2020-01-02\n",
     ',', 0, "item/due"},
    {"kept/question", "How old are you now\nunknown\n31\n45\n27\n", ',', 0, "How old are you now"},
    {"kept/list-of-counts", "# of items\n10\n20\n", ',', 0, "# of items"},
    {"kept/list-of-firms", "Name of the firm\nBolt and Nut Company\nSmith, Roe and Co\nLee, Bob\n",
     ';', 0, "Name of the firm"},
    {"kept/narrow-header-over-odd-row",
     "name,score\nAnn,absent,ill,off\nBob,3,a,y\nCy,4,z,y\nDi,5,q,r\n", ',', 0, "name/score"},
    {"kept/odd-quoting", "id , v\r\n\"a\" , \"x\"\"y\"\na,3\" nail\rb,=1+1", ',', 0, "id/v"},
    {"kept/number-sign", "#,name,n\n" ROWS, ',', 0, "#/name/n"},
    {"kept/commented-header", "# log\n# id,name,n\n" ROWS, ',', 1, "# id/name/n"},
    {"kept/spaced-comment-as-header", "# from; to; by\nCITY; LAND; road\nPORT; ISLE; ship\n", ';',
     0, "# from/to/by"},
    {"kept/count-of", "# of pets,city,team\n" WORDS, ',', 0, "# of pets/city/team"},
    {"kept/count-of-over-odd-row", "# of items,score\nnone,absent\n3,5\n4,6\n7,1\n", ',', 0,
     "# of items/score"},
    {"kept/share-over-odd-row", "% done,owner\nhalf,Ann\n10,Bob\n20,Bob\n30,Cy\n", ',', 0,
     "% done/owner"},
    {"kept/names-with-colons", "Name:,City:,Team:\n" WORDS, ',', 0, "Name:/City:/Team:"},
    {"kept/spaced-header", "name, city, team\n" WORDS, ',', 0, "name/city/team"},
    {"kept/joined-files", "id,v\n1,a\n2,b\n3,c\nid,v,w,x\n4,d,1,2\n5,e,3,4\n6,f,5,6\n", ',', 0,
     "id/v", OTHER},
    {"kept/double-spaced", "id,v\r\r\nk,x\r\r\nm,1\r\r\nn,2\r\r\no,3\r\r\n", ',', 0, "id/v"},
    {"kept/only-comments", "## a,b\n## c,d\n## e,f\n", ',', 0, "## a/b"},

    {"no-header/numbers", ROWS, ',', 0, "1/Ann/5", NO_HEADER},
    {"no-header/short-first-row", "0,Di\n" ROWS, ',', 0, "0/Di", NO_HEADER},
    {"no-header/recurring", "Di,Rome,red\n" WORDS, ',', 0, "Di/Rome/red", NO_HEADER},
    {"no-header/after-marker", "Title: scan\nOrigin: lab\n[Data]\n" CURVE, ',', 3, "400/0.1",
     NO_HEADER},
    {"no-header/under-title", "Counts taken in the north field\n" LOG, ',', 1, "1/1/2", NO_HEADER},
    {"no-header/short-runs",
     "# Circles\n# run 2, 1 GHz, 1 dB\n0.4,0.1\n0.1,0.4\n0.3,0.2\n\n# run 3\n0.4,0.1\n0.1,0.4\n",
     ',', 2, "0.4/0.1", NO_HEADER},
    {"no-header/names-further-down", ",16,3\n,7,3\n,12,3\nSeat,Ann,Bob\n,259,1\n,127,0\n", ',', 0,
     "/16/3", OTHER, NO_HEADER},
    {"no-header/said", ROWS, ',', 0, "1/2/3", .options.no_header = TRUE},
    {"no-header/said-under-settings", "Sample,A\nGain,2\nScans,16\n[Data]\n" CURVE, ',', 4, "1/2",
     DOUBT, .options.no_header = TRUE},
    {"options/delimiter", "a:b,c\n1:2,3\n", ':', 0, "a/b,c", .options.delimiter = ':'},
    {"options/skip-none", "Stock,,\nid,name,n\n" ROWS, ',', 0, "Stock//",
     .options.has_skip_lines = TRUE},
    {"options/skip-a-stray-quote", "\"open\r\nx\r\nid;v\r\n1;2\r\n", ';', 2, "id/v",
     .options = {.has_skip_lines = TRUE, .skip_lines = 2}},
    {"names/quoted", "\xEF\xBB\xBF\"a\nb\", \"c\"\"d\" , e \n1,2,3\n", ',', 0, "a\nb/c\"d/e"},
};

static DupInput *open_text(const char *text, const DupReadOptions *options)
{
    g_autofree char *path = test_write("table.csv", text, -1);
    return test_open(path, options);
}

static void test_case(gconstpointer data)
{
    const Case *wanted = data;
    g_autoptr(DupInput) input = open_text(wanted->text, &wanted->options);
    const DupLayout *layout = dup_input_layout(input);
    g_autofree char *columns = g_strjoinv("/", layout->columns);
    g_assert_cmpstr(columns, ==, wanted->columns);
    g_assert_cmpint((guchar)layout->dialect.delimiter, ==, (guchar)wanted->delimiter);
    g_assert_cmpuint(layout->skipped_lines, ==, wanted->skipped);
    g_assert_cmpuint(g_strv_length(layout->warnings), ==,
                     (wanted->warning != NULL) + (wanted->second_warning != NULL));
    if (wanted->warning)
        g_assert_nonnull(strstr(layout->warnings[0], wanted->warning));
    if (wanted->second_warning)
        g_assert_nonnull(strstr(layout->warnings[1], wanted->second_warning));
}

static void test_long_preamble(void)
{
    static const char *const starts[] = {"# setting", "Setting:", "Gain,"};
    static const char *const ends[] = {", as it was at the start of the run",
                                       " at the start of the run", ""};
    for (gsize kind = 0; kind < G_N_ELEMENTS(starts); kind++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 3000; i++)
            g_string_append_printf(text, "%s %d%s\n", starts[kind], i, ends[kind]);
        g_string_append(text, "day,a,b\n");
        for (int i = 0; i < 400; i++)
            g_string_append(text, LOG);
        g_autoptr(DupInput) input = open_text(text->str, NULL);
        g_assert_cmpuint(dup_input_layout(input)->skipped_lines, ==, 3000);
        g_assert_cmpuint(dup_input_layout(input)->data_line, ==, 3002);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/layout/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/layout/long-preamble", test_long_preamble);
    return g_test_run();
}
