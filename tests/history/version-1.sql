-- A store as version 1 wrote it. Every later version must open it, so it never changes.
PRAGMA user_version = 1;
CREATE TABLE checks (
  id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, path TEXT NOT NULL,
  columns TEXT NOT NULL, arguments BLOB NOT NULL, file_size INTEGER NOT NULL,
  row_count INTEGER NOT NULL, repeats INTEGER NOT NULL, proven INTEGER NOT NULL,
  seconds REAL NOT NULL, question TEXT NOT NULL, file_time INTEGER NOT NULL,
  UNIQUE (path, file_time, file_size, arguments));
CREATE INDEX checks_by_columns ON checks (columns, question);
CREATE TABLE decisions (
  review TEXT NOT NULL, group_number INTEGER NOT NULL, verdict INTEGER NOT NULL,
  survivor INTEGER NOT NULL, PRIMARY KEY (review, group_number)) WITHOUT ROWID;

-- The columns are id and site, and the options are --key=id and --partition=site.
INSERT INTO checks VALUES (
  1, 1700000000, '/data/may.csv',
  'bd0091ec9099ddeeb3146b0c7a19916b5318a078f611c1ef30995cb933f8a72b',
  X'2d2d6b65793d6964002d2d706172746974696f6e3d7369746500',
  90000000000, 5000000000, 4000000000, 1, 61.5,
  'partition=1 ignore=0 verbatim=0 blanks-distinct=0 against=0 keys=0,', 1699990000000000);
INSERT INTO decisions VALUES ('review', 3, 1, 4500000000), ('review', 9, 2, 0);
