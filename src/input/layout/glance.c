#include "input/layout/glance.h"

#include "input/months.h"

#define LONGEST_VALUE 48
#define LONGEST_GLANCE 96
#define LONGEST_WORD 15
#define WORDS_OF_NAME 3

static const char field_words[] =
    "account address age amount area average balance category city class code comment company "
    "cost count country county currency customer date day description detail district email "
    "gender hour id index item key label location mean minute month name note num number "
    "organisation organization percent period phone price product purpose quantity rate ref "
    "reference region result score sex state status supplier surname time timestamp total type "
    "unit value variable week weight year "
    /* German, Dutch and the Nordic languages */
    "aantal anzahl bedrag betrag bezeichnung dato datum einheit gemeente gemeinde jaar jahr "
    "kommune konto kontonummer land monat naam nachname namn navn nr nummer ort plz stadt summe "
    "typ uhrzeit vorname wert zeit "
    /* French, Spanish, Italian and Portuguese */
    "anno ano apellido cantidad cidade ciudad codice codigo cognome commune compte comune data "
    "descrizione estado fecha heure hora importe importo libelle mes mois montant municipio nom "
    "nombre nome numero pays provincia regione saldo solde tipo valeur valor valore ville";

static const char setting_words[] =
    "altitude author batch calibration channel contact created dataset depth device duration "
    "elevation end experiment export exported file filename filter firmware format "
    "frequency gain generated height identifier info instrument interval lat latitude "
    "length level logger lon longitude max measurement method min mode model "
    "offset operator parameter path point pressure probe program project protocol range "
    "record release report resolution run sample scale sensor serial series setting "
    "site size sn software source speed start station step subject temp temperature test title "
    "updated user version voltage wavelength width zone "
    /* Other languages, without their accented first letters */
    "appareil archivo arquivo bediener benutzer chantillon datei dateiname equipo erstellt fichier "
    "fonte fuente kommentar messung mesure methode modell modelo muestra quelle seriennummer titel "
    "titre usuario utilisateur zeitraum";

static void index_words(GHashTable *index, const char *list, DupTopic topic)
{
    g_autofree char **words = g_strsplit(list, " ", -1);
    for (char **word = words; *word; word++) {
        g_hash_table_insert(index, *word, GINT_TO_POINTER(topic));
        g_hash_table_insert(index, g_strconcat(*word, "s", NULL), GINT_TO_POINTER(topic));
    }
}

static gpointer make_index(gpointer data)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    index_words(index, field_words, DUP_TOPIC_FIELD);
    index_words(index, setting_words, DUP_TOPIC_SETTING);
    return index;
}

/* Reads the next run of letters from `*at` on, in lower case. "SerialNumber" is two words. */
static gboolean next_word(DupText cell, gsize *at, char word[LONGEST_WORD + 1])
{
    gsize end = MIN(cell.size, LONGEST_GLANCE), size = 0;
    while (*at < end && !g_ascii_isalpha(cell.data[*at]))
        ++*at;
    for (; *at < end && g_ascii_isalpha(cell.data[*at]); ++*at) {
        if (size > 0 && g_ascii_isupper(cell.data[*at]) && g_ascii_islower(cell.data[*at - 1]))
            break;
        if (size < LONGEST_WORD)
            word[size++] = g_ascii_tolower(cell.data[*at]);
    }
    word[size] = '\0';
    return size > 0;
}

DupTopic dup_glance_topic(DupText cell)
{
    static GOnce once = G_ONCE_INIT;
    GHashTable *index = g_once(&once, make_index, NULL);
    DupTopic topic = DUP_TOPIC_NONE;
    char word[LONGEST_WORD + 1];
    for (gsize at = 0; next_word(cell, &at, word);) {
        DupTopic own = GPOINTER_TO_INT(g_hash_table_lookup(index, word));
        topic = MAX(topic, own);
    }
    return topic;
}

/* As spreadsheets write Oct-14 and 14 January. */
static gboolean starts_with_month(DupText cell)
{
    char word[LONGEST_WORD + 1];
    gsize at = 0;
    if (!next_word(cell, &at, word) || strlen(word) < 3)
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(dup_month_names); i++)
        if (word[0] == dup_month_names[i][0] && g_str_has_prefix(dup_month_names[i], word))
            return TRUE;
    return FALSE;
}

static gboolean stands_for_nothing(DupText cell)
{
    static const char *const marks[] = {"", "-", ".", "..", "...", "?", "na", "n/a", "nan", "null"};
    for (gsize i = 0; cell.size <= 4 && i < G_N_ELEMENTS(marks); i++)
        if (cell.size == strlen(marks[i]) && !g_ascii_strncasecmp(cell.data, marks[i], cell.size))
            return TRUE;
    return FALSE;
}

/* The middle of 31.12.2020, where a number would have three digits. */
static gboolean is_dotted_month(DupText cell, gsize at)
{
    return cell.data[at] == '.' && at + 3 < cell.size && cell.data[at + 3] == '.';
}

DupKind dup_glance_kind(DupText cell)
{
    if (cell.size > LONGEST_VALUE)
        return DUP_KIND_TEXT;
    guint digits = 0, letters = 0, spaces = 0, joints = 0, high = 0;
    for (gsize i = 0; i < cell.size; i++) {
        char c = cell.data[i];
        gboolean after_digit = i > 0 && g_ascii_isdigit(cell.data[i - 1]);
        digits += g_ascii_isdigit(c);
        letters += g_ascii_isalpha(c) && !(after_digit && (c == 'e' || c == 'E'));
        spaces += c == ' ';
        joints += after_digit && (c == '-' || c == '/' || c == ':' || is_dotted_month(cell, i));
        high += (guchar)c >= 0x80;
    }
    if (spaces == 0 && cell.size > 5 && memchr(cell.data + 1, '@', cell.size - 1))
        return DUP_KIND_CODE;
    if (digits == 0)
        return stands_for_nothing(cell) ? DUP_KIND_NONE : DUP_KIND_TEXT;
    if (high > 3) /* three bytes may be a currency sign */
        return DUP_KIND_TEXT;
    if ((joints > 0 && digits > letters) ||
        (letters > 2 && letters < 10 && digits > 1 && starts_with_month(cell)))
        return DUP_KIND_DATE;
    if (letters > 0)
        return spaces == 0 && digits >= 3 && digits >= letters ? DUP_KIND_CODE : DUP_KIND_TEXT;
    gboolean is_year = digits == 4 && cell.size == 4 &&
                       (memcmp(cell.data, "19", 2) == 0 || memcmp(cell.data, "20", 2) == 0);
    return is_year ? DUP_KIND_YEAR : DUP_KIND_NUMBER;
}

static DupForm style_of_text(DupText cell)
{
    DupForm style = g_ascii_isupper(cell.data[0]) ? DUP_FORM_CAPITAL : 0;
    guint spaces = 0;
    for (gsize i = 0; i < MIN(cell.size, LONGEST_GLANCE); i++) {
        spaces += cell.data[i] == ' ';
        style |= g_ascii_isdigit(cell.data[i]) ? DUP_FORM_DIGITS : 0;
        style |= g_ascii_islower(cell.data[i]) ? DUP_FORM_LOWER : 0;
    }
    return style | (spaces >= WORDS_OF_NAME ? DUP_FORM_PHRASE : 0);
}

DupForm dup_glance_form(DupText cell, DupKind kind)
{
    if (kind == DUP_KIND_NUMBER || kind == DUP_KIND_YEAR) {
        gboolean has_point = memchr(cell.data, '.', cell.size) || memchr(cell.data, ',', cell.size);
        return DUP_FORM_NUMBER | (has_point ? DUP_FORM_DIGITS : 0);
    }
    return kind == DUP_KIND_TEXT   ? DUP_FORM_TEXT | style_of_text(cell)
           : kind == DUP_KIND_DATE ? DUP_FORM_DATE
           : kind == DUP_KIND_CODE ? DUP_FORM_CODE
                                   : 0;
}

gboolean dup_glance_is_unit(DupText cell)
{
    /* The signs for degrees and micro start with this byte. */
    return cell.size < 3 || cell.data[0] == '[' || cell.data[0] == '(' ||
           (cell.size < 8 && (memchr(cell.data, '/', cell.size) || cell.data[0] == '\xC2'));
}

gboolean dup_glance_has_unit(DupText cell)
{
    return cell.size > 0 && (memchr(cell.data, '/', cell.size) || cell.data[cell.size - 1] == ')' ||
                             cell.data[cell.size - 1] == ']');
}

static gboolean starts_with(DupText text, const char *start)
{
    return text.size >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

static gboolean is_rule(DupText cell)
{
    if (cell.size > 2 && cell.data[0] == '[' && cell.data[cell.size - 1] == ']')
        return TRUE;
    return starts_with(cell, "---") || starts_with(cell, "===") || starts_with(cell, "***") ||
           starts_with(cell, "___");
}

DupWording dup_glance_wording(DupText cell)
{
    static const char *const comments[] = {"# ",  "##", "// ", "% ", "; ",
                                           "-- ", "/*", "```", "~~~"};
    if (cell.size == 0)
        return (DupWording){0};
    gboolean is_path = cell.size > 1 && cell.data[0] == '/' && !strchr("/*", cell.data[1]);
    gboolean is_negative = cell.data[0] == '-' && dup_glance_kind(cell) == DUP_KIND_NUMBER;
    DupWording wording = {
        .words = 1,
        .is_marked =
            cell.data[0] != '\0' && strchr("#/%;!*`~-[<", cell.data[0]) && !is_negative && !is_path,
        .is_question = cell.data[cell.size - 1] == '?',
        .is_rule = is_rule(cell),
    };
    for (gsize i = 0; wording.is_marked && i < G_N_ELEMENTS(comments); i++)
        wording.is_comment |= starts_with(cell, comments[i]);
    guint ideographs = 0;
    for (gsize i = 1; i < MIN(cell.size, LONGEST_GLANCE); i++) {
        char c = cell.data[i];
        wording.words += c == ' ' && cell.data[i - 1] != ' ';
        ideographs += (guchar)c >= 0xE3 && (guchar)c <= 0xE9;
        wording.is_label |=
            c == '=' || (c == ':' && (i + 1 == cell.size || g_ascii_isspace(cell.data[i + 1])));
    }
    /* Chinese and Japanese have no spaces. */
    wording.words += ideographs / 4;
    return wording;
}
