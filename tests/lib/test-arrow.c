/* Arrow arrays laid out by hand, so that the sanitisers see each layout. The bindings' tests try
 * every type as pyarrow makes it. */
#include "checks.h"
#include "lib/arrow-abi.h"

#define BUFFERS(...)                                                                               \
    .buffers = (const void *[]){__VA_ARGS__},                                                      \
    .n_buffers = sizeof((const void *[]){__VA_ARGS__}) / sizeof(void *)

static void release_schema(struct ArrowSchema *schema)
{
    g_assert_not_reached();
}

static void release_array(struct ArrowArray *array)
{
    g_assert_not_reached();
}

/* Checks rows `offset` onwards of a batch whose second column is never blank. */
static bool check_column(DupflagCheck *check, struct ArrowSchema type, struct ArrowArray column,
                         int64_t offset, uint8_t *flags, DupflagError *error)
{
    struct ArrowSchema other_type = {.format = "+s"};
    struct ArrowArray other = {.length = column.length, BUFFERS(NULL)};
    struct ArrowSchema schema = {.format = "+s",
                                 .n_children = 2,
                                 .children = (struct ArrowSchema *[]){&type, &other_type},
                                 .release = release_schema};
    struct ArrowArray batch = {.length = column.length - offset,
                               .offset = offset,
                               BUFFERS(NULL),
                               .n_children = 2,
                               .children = (struct ArrowArray *[]){&column, &other},
                               .release = release_array};
    return dupflag_check_arrow(check, &schema, &batch, flags, error);
}

static DupflagCheck *new_check_of_column(uint32_t column)
{
    return new_check((DupflagOptions){.width = 2, .key_count = 1, .key = &column});
}

/* Each value is new, and is the same key as the text that is given for it. */
static void assert_values(struct ArrowSchema type, struct ArrowArray column, int64_t offset,
                          const char *const *texts)
{
    g_autoptr(DupflagCheck) check = new_check_of_column(1);
    uint8_t flags[8];
    g_assert_true(check_column(check, type, column, offset, flags, NULL));
    for (int64_t i = 0; i < column.length - offset; i++) {
        g_assert_cmpint(flags[i], ==, 0);
        assert_check(check, 2, TEXTS(texts[i], "other"), "1");
    }
}

#define TYPE(text) ((struct ArrowSchema){.format = (text)})
#define ARRAY(...) ((struct ArrowArray){__VA_ARGS__})

static void test_strings(void)
{
    const uint8_t valid[] = {0x17};
    const int32_t small[] = {0, 1, 3, 6, 7, 10};
    const int64_t large[] = {0, 1, 3, 6, 7, 10};
    const char *text = "abbccc? ee";
    assert_values(TYPE("u"), ARRAY(5, 1, 0, BUFFERS(valid, small, text)), 0,
                  TEXTS("a", "bb", "ccc", "", "ee"));
    assert_values(TYPE("U"), ARRAY(4, -1, 1, BUFFERS(valid, large, text)), 1,
                  TEXTS("ccc", "", "ee"));
}

static void test_views(void)
{
    const struct {
        int32_t size;
        char bytes[12];
    } views[] = {{12, "twelve bytes"}, {14, "more\1\0\0\0\2\0\0\0"}};
    const int64_t sizes[] = {1, 16};
    assert_values(TYPE("vu"), ARRAY(2, BUFFERS(NULL, views, "-", "..more than that", sizes)), 0,
                  TEXTS("twelve bytes", "more than that"));
}

static void test_dictionary(void)
{
    struct ArrowSchema words_type = TYPE("u");
    struct ArrowArray words = ARRAY(2, 0, 1, BUFFERS(NULL, (int32_t[]){0, 1, 2, 4}, "-abb"));
    struct ArrowArray indices =
        ARRAY(3, 1, 1, BUFFERS((uint8_t[]){0x0b}, (int16_t[]){0, 1, 999, 0}), .dictionary = &words);
    assert_values((struct ArrowSchema){.format = "s", .dictionary = &words_type}, indices, 0,
                  TEXTS("bb", "", "a"));
}

static void test_numbers(void)
{
    assert_values(TYPE("c"), ARRAY(3, BUFFERS(NULL, (int8_t[]){-128, 0, 127})), 0,
                  TEXTS("-128", "0", "127"));
    assert_values(TYPE("l"), ARRAY(2, BUFFERS(NULL, (int64_t[]){INT64_MIN, -1})), 0,
                  TEXTS("-9223372036854775808", "-1"));
    assert_values(TYPE("L"), ARRAY(1, BUFFERS(NULL, (uint64_t[]){UINT64_MAX})), 0,
                  TEXTS("18446744073709551615"));
    assert_values(TYPE("b"), ARRAY(2, 0, 3, BUFFERS(NULL, (uint8_t[]){0x08})), 0,
                  TEXTS("true", "false"));
}

/* Saved sets hold these spellings. */
static void test_other_values(void)
{
    assert_values(TYPE("w:2"), ARRAY(2, BUFFERS(NULL, " \xff\xff ")), 0, TEXTS("x20ff", "xff20"));
    assert_values(TYPE("tdD"), ARRAY(1, BUFFERS(NULL, (int32_t[]){258})), 0, TEXTS("x02010000"));
    assert_values(TYPE("f"), ARRAY(2, BUFFERS(NULL, (uint32_t[]){0x7f800000, 0xffc00001})), 0,
                  TEXTS("x0000807f", "NaN"));
}

static void test_refusals(void)
{
    DupflagError error;
    uint8_t flags[1];
    struct ArrowArray column = ARRAY(1, BUFFERS(NULL, "\1"));
    g_autoptr(DupflagCheck) nested = new_check_of_column(2);
    g_assert_false(check_column(nested, TYPE("c"), column, 0, flags, &error));
    assert_error(&error, DUPFLAG_ERROR_INPUT, "Column 2");

    g_autoptr(DupflagCheck) wider = new_check((DupflagOptions){.width = 3});
    g_assert_false(check_column(wider, TYPE("c"), column, 0, flags, &error));
    assert_error(&error, DUPFLAG_ERROR_ARGUMENT, "width of 3");
    g_assert_false(dupflag_check_arrow(wider, &TYPE("c"), &column, flags, &error));
    assert_error(&error, DUPFLAG_ERROR_ARGUMENT, "record batch");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lib/arrow/strings", test_strings);
    g_test_add_func("/lib/arrow/views", test_views);
    g_test_add_func("/lib/arrow/dictionary", test_dictionary);
    g_test_add_func("/lib/arrow/numbers", test_numbers);
    g_test_add_func("/lib/arrow/other-values", test_other_values);
    g_test_add_func("/lib/arrow/refusals", test_refusals);
    return g_test_run();
}
