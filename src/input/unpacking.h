/* Compressed files and zips, through libarchive. */
#pragma once

#include "input/source.h"

/* For zstd, bzip2 and xz. Takes `inner`. */
DupSource *dup_source_new_decompressor(DupSource *inner);

typedef struct DupZip DupZip;

/* A zip and each source from it have descriptors of their own. */
DupZip *dup_zip_open(int fd, guint64 size, GError **error);
void dup_zip_free(DupZip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupZip, dup_zip_free)

/* The paths of its files, as valid UTF-8. In looking one up, ASCII case counts only in a tie. */
const char *const *dup_zip_names(const DupZip *zip);
gboolean dup_zip_has(const DupZip *zip, const char *name);
DupSource *dup_zip_open_entry(const DupZip *zip, const char *name, GError **error);

/* For a damaged archive, or one that ends too soon if `detail` is NULL. Returns FALSE. */
gboolean dup_fail_archive(GError **error, const char *detail);
