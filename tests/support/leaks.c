/* Tells LeakSanitizer which leaks are not ours.
 *
 * GLib 2.74 leaks the names of each test's isolated folders on purpose. It has no frame pointers,
 * so no suppression can tell those from our own g_strdup(). The linker sends the adding of tests
 * here instead, and each test begins by excusing just those names. */
#include <glib-object.h>
#include <sanitizer/lsan_interface.h>

void __wrap_g_test_add_data_func(const char *path, gconstpointer data, GTestDataFunc test);
void __wrap_g_test_add_func(const char *path, GTestFunc test);

static void excuse_folders(gpointer fixture, gconstpointer data)
{
    const void *folders[] = {g_get_home_dir(),           g_get_user_cache_dir(),
                             g_get_user_config_dir(),    g_get_user_data_dir(),
                             g_get_user_runtime_dir(),   g_get_user_state_dir(),
                             g_get_system_config_dirs(), g_get_system_data_dirs()};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++)
        __lsan_ignore_object(folders[i]);
}

/* Without a fixture, GLib passes the data in its place. */
void __wrap_g_test_add_data_func(const char *path, gconstpointer data, GTestDataFunc test)
{
    excuse_folders(NULL, NULL);
    g_test_add_vtable(path, 0, data, excuse_folders, (GTestFixtureFunc)(GCallback)test, NULL);
}

void __wrap_g_test_add_func(const char *path, GTestFunc test)
{
    __wrap_g_test_add_data_func(path, NULL, (GTestDataFunc)test);
}

/* GLib also leaks its first table of quarks on outgrowing it. That is made as the library loads,
 * which is between these two. */
__attribute__((section(".preinit_array"), used)) static const GCallback before_libraries =
    __lsan_disable;

__attribute__((constructor)) static void after_libraries(void)
{
    __lsan_enable();
}

/* Fontconfig keeps offsets in place of pointers, so what it holds looks lost. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig.so\n";
}
