#include "check/memory.h"

#include <string.h>

/* The number after `label` at the start of a line, or `otherwise`. */
static guint64 read_number(const char *folder, const char *name, const char *label,
                           guint64 otherwise)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return otherwise;
    const char *line = text;
    while (!g_str_has_prefix(line, label)) {
        line = strchr(line, '\n');
        if (!line++)
            return otherwise;
    }
    const char *digits = line + strlen(label);
    char *end;
    guint64 number = g_ascii_strtoull(digits, &end, 10);
    return end == digits ? otherwise : number;
}

guint64 dup_memory_resident(void)
{
    return read_number("/proc/self", "status", "VmRSS:", 0) << 10;
}

guint64 dup_memory_peak(void)
{
    return read_number("/proc/self", "status", "VmHWM:", 0) << 10;
}

typedef struct {
    const char *controllers; /* as /proc/self/cgroup names them */
    const char *mount;
    const char *limit_file;
    const char *usage_label; /* in memory.stat; the page cache gives way, so it is not counted */
} Hierarchy;

static const Hierarchy hierarchies[] = {
    {"", "sys/fs/cgroup", "memory.max", "anon "},
    {"memory", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "},
};

/* The limits of a group's ancestors bind it too. Shortens `group` as it goes up. */
static guint64 room_in_group(const char *root, const Hierarchy *hierarchy, char *group)
{
    guint64 room = G_MAXUINT64;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        g_autofree char *folder = g_build_filename(root, hierarchy->mount, group, NULL);
        guint64 limit = read_number(folder, hierarchy->limit_file, "", G_MAXUINT64);
        if (limit > G_MAXINT64 / 2)
            continue;
        guint64 used = read_number(folder, "memory.stat", hierarchy->usage_label, 0);
        room = MIN(room, limit - MIN(used, limit));
    }
    return room;
}

guint64 dup_memory_available_under(const char *root)
{
    guint64 room = read_number(root, "proc/meminfo", "MemAvailable:", 1 << 21) << 10;
    g_autofree char *path = g_build_filename(root, "proc/self/cgroup", NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return room;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        for (gsize i = 0; i < G_N_ELEMENTS(hierarchies) && g_strv_length(fields) == 3; i++) {
            if (!g_str_equal(fields[1], hierarchies[i].controllers))
                continue;
            guint64 in_group = room_in_group(root, &hierarchies[i], fields[2]);
            room = MIN(room, in_group);
        }
    }
    return room;
}

guint64 dup_memory_available(void)
{
    return dup_memory_available_under("/");
}
