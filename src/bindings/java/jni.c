/* The other half of Native.java. A JNI call that gives NULL has thrown OutOfMemoryError already. */
#include "dupflag.h"
#include "io_github_dupflag_Native.h"

#include <stdlib.h>
#include <string.h>

#define NATIVE(name) JNICALL Java_io_github_dupflag_Native_##name

typedef struct {
    DupflagCheck *check;
    uint32_t width;
    DupflagCell cells[];
} Handle;

static const DupflagError no_memory = {DUPFLAG_ERROR_MEMORY, "There is not enough memory."};

static Handle *handle_at(jlong address)
{
    return (Handle *)(intptr_t)address;
}

static void throw_error(JNIEnv *env, const DupflagError *error)
{
    jclass kind = (*env)->FindClass(env, error->code == DUPFLAG_ERROR_MEMORY
                                             ? "java/lang/OutOfMemoryError"
                                             : "java/lang/IllegalArgumentException");
    if (kind)
        (*env)->ThrowNew(env, kind, error->message);
}

static jbyteArray new_bytes(JNIEnv *env, const void *data, size_t size)
{
    if (size > INT32_MAX - 8) {
        throw_error(env, &(DupflagError){DUPFLAG_ERROR_ARGUMENT,
                                         "The set is over 2 GiB, the most that Java can save."});
        return NULL;
    }
    jbyteArray bytes = (*env)->NewByteArray(env, (jsize)size);
    if (bytes)
        (*env)->SetByteArrayRegion(env, bytes, 0, (jsize)size, data);
    return bytes;
}

/* The caller frees it. */
static char *copy_string(JNIEnv *env, jstring string)
{
    char *copy = calloc((size_t)(*env)->GetStringUTFLength(env, string) + 1, 1);
    if (copy)
        (*env)->GetStringUTFRegion(env, string, 0, (*env)->GetStringLength(env, string), copy);
    return copy;
}

jlong NATIVE(create)(JNIEnv *env, jclass class, jint key_count, jboolean partitioned, jstring mode,
                     jdoubleArray fp_rate, jlong expected_keys, jstring ignore, jboolean verbatim,
                     jboolean blank_keys_distinct)
{
    double rate = 0;
    jsize has_rate = (*env)->GetArrayLength(env, fp_rate);
    (*env)->GetDoubleArrayRegion(env, fp_rate, 0, has_rate, &rate);
    uint32_t width = key_count + partitioned + 1;
    uint32_t *key = calloc(key_count, sizeof *key);
    for (jint i = 0; key && i < key_count; i++)
        key[i] = i + 1;
    char *mode_name = copy_string(env, mode);
    char *rules = copy_string(env, ignore);
    DupflagOptions options = {.width = width,
                              .key_count = key_count,
                              .key = key,
                              .partition = partitioned ? key_count + 1 : 0,
                              .verbatim = verbatim,
                              .blank_keys_distinct = blank_keys_distinct,
                              .ignore = rules,
                              .mode = mode_name,
                              .fp_rate = has_rate ? &rate : NULL,
                              .expected_keys = expected_keys};

    DupflagError error = no_memory;
    Handle *handle = malloc(sizeof *handle + width * sizeof *handle->cells);
    DupflagCheck *check =
        handle && key && mode_name && rules ? dupflag_new(&options, &error) : NULL;
    free(key);
    free(mode_name);
    free(rules);
    if (!check) {
        free(handle);
        throw_error(env, &error);
        return 0;
    }
    *handle = (Handle){check, width};
    return (intptr_t)handle;
}

void NATIVE(free)(JNIEnv *env, jclass class, jlong address)
{
    dupflag_free(handle_at(address)->check);
    free(handle_at(address));
}

/* Flags the row, or routes it if there is a number of routes. */
static jint answer(JNIEnv *env, Handle *handle, jbyteArray bytes, jintArray ends,
                   const jint *routes)
{
    jint *end = (*env)->GetPrimitiveArrayCritical(env, ends, NULL);
    char *text = end ? (*env)->GetPrimitiveArrayCritical(env, bytes, NULL) : NULL;
    DupflagError error;
    uint32_t route = 0;
    uint8_t flag = 0;
    bool done = false;
    if (text) {
        for (uint32_t i = 0, start = 0; i < handle->width; start = end[i++])
            handle->cells[i] = (DupflagCell){text + start, end[i] - start};
        done = routes
                   ? dupflag_route_cells(handle->check, handle->cells, 1, *routes, &route, &error)
                   : dupflag_check_cells(handle->check, handle->cells, 1, &flag, &error);
        (*env)->ReleasePrimitiveArrayCritical(env, bytes, text, JNI_ABORT);
    }
    if (end)
        (*env)->ReleasePrimitiveArrayCritical(env, ends, end, JNI_ABORT);
    if (text && !done)
        throw_error(env, &error);
    return routes ? (jint)route : flag;
}

jint NATIVE(flag)(JNIEnv *env, jclass class, jlong address, jbyteArray bytes, jintArray ends)
{
    return answer(env, handle_at(address), bytes, ends, NULL);
}

jint NATIVE(route)(JNIEnv *env, jclass class, jlong address, jbyteArray bytes, jintArray ends,
                   jint routes)
{
    return answer(env, handle_at(address), bytes, ends, &routes);
}

jobject NATIVE(statistics)(JNIEnv *env, jclass class, jlong address)
{
    DupflagStatistics now;
    dupflag_statistics(handle_at(address)->check, &now);
    jclass record = (*env)->FindClass(env, "io/github/dupflag/Check$Statistics");
    jmethodID make = record ? (*env)->GetMethodID(env, record, "<init>", "(JJJJJJDD)V") : NULL;
    if (!make)
        return NULL;
    return (*env)->NewObject(env, record, make, now.rows, now.repeats, now.blank_keys,
                             now.tidied_keys, now.empty_rows, now.set_bytes, now.reached_rate,
                             now.expected_false_flags);
}

jbyteArray NATIVE(save)(JNIEnv *env, jclass class, jlong address)
{
    DupflagError error;
    size_t size;
    void *saved = dupflag_save(handle_at(address)->check, &size, &error);
    if (!saved) {
        throw_error(env, &error);
        return NULL;
    }
    jbyteArray bytes = new_bytes(env, saved, size);
    dupflag_release(saved);
    return bytes;
}

void NATIVE(restore)(JNIEnv *env, jclass class, jlong address, jbyteArray saved)
{
    jbyte *bytes = (*env)->GetByteArrayElements(env, saved, NULL);
    if (!bytes)
        return;
    DupflagError error;
    size_t size = (*env)->GetArrayLength(env, saved);
    bool restored = dupflag_restore(handle_at(address)->check, bytes, size, &error);
    (*env)->ReleaseByteArrayElements(env, saved, bytes, JNI_ABORT);
    if (!restored)
        throw_error(env, &error);
}

jstring NATIVE(flagName)(JNIEnv *env, jclass class, jlong address, jobjectArray columns)
{
    const jsize count = (*env)->GetArrayLength(env, columns);
    char **names = calloc(count, sizeof *names);
    bool copied = names != NULL;
    for (jsize i = 0; copied && i < count; i++) {
        jstring column = (*env)->GetObjectArrayElement(env, columns, i);
        names[i] = column ? copy_string(env, column) : strdup("");
        copied = names[i] != NULL;
        (*env)->DeleteLocalRef(env, column);
    }
    char name[DUPFLAG_NAME_SIZE];
    if (copied)
        dupflag_flag_name(handle_at(address)->check, (const char *const *)names, count, name);
    else
        throw_error(env, &no_memory);
    for (jsize i = 0; names && i < count; i++)
        free(names[i]);
    free(names);
    return copied ? (*env)->NewStringUTF(env, name) : NULL;
}

static jobjectArray new_cells(JNIEnv *env, const DupflagCell *cells, size_t count)
{
    jclass bytes_class = (*env)->FindClass(env, "[B");
    jobjectArray all =
        bytes_class ? (*env)->NewObjectArray(env, (jsize)count, bytes_class, NULL) : NULL;
    for (size_t i = 0; all && i < count; i++) {
        jbyteArray cell = new_bytes(env, cells[i].data, cells[i].size);
        if (!cell)
            return NULL;
        (*env)->SetObjectArrayElement(env, all, (jsize)i, cell);
        (*env)->DeleteLocalRef(env, cell);
    }
    return all;
}

jobjectArray NATIVE(splitLine)(JNIEnv *env, jclass class, jbyteArray line, jchar delimiter)
{
    jbyte *bytes = (*env)->GetByteArrayElements(env, line, NULL);
    if (!bytes)
        return NULL;
    DupflagError error;
    size_t count;
    DupflagCell text = {(const char *)bytes, (*env)->GetArrayLength(env, line)};
    DupflagCell *cells =
        dupflag_split_line(text, (char)(delimiter < 128 ? delimiter : 0), &count, &error);
    (*env)->ReleaseByteArrayElements(env, line, bytes, JNI_ABORT);
    if (!cells) {
        throw_error(env, &error);
        return NULL;
    }
    jobjectArray all = new_cells(env, cells, count);
    dupflag_release(cells);
    return all;
}
