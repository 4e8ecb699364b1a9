/* Compiling while the program runs. It needs `keel` beside libkeel.so, with its headers and clang. */
#pragma once

#include "hip_runtime_api.h"

#define KEEL_RTC_RESULTS(KEEL_EACH)                           \
    KEEL_EACH(SUCCESS, 0)                                     \
    KEEL_EACH(ERROR_OUT_OF_MEMORY, 1)                         \
    KEEL_EACH(ERROR_PROGRAM_CREATION_FAILURE, 2)              \
    KEEL_EACH(ERROR_INVALID_INPUT, 3)                         \
    KEEL_EACH(ERROR_INVALID_PROGRAM, 4)                       \
    KEEL_EACH(ERROR_INVALID_OPTION, 5)                        \
    KEEL_EACH(ERROR_COMPILATION, 6)                           \
    KEEL_EACH(ERROR_BUILTIN_OPERATION_FAILURE, 7)             \
    KEEL_EACH(ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION, 8) \
    KEEL_EACH(ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION, 9)   \
    KEEL_EACH(ERROR_NAME_EXPRESSION_NOT_VALID, 10)            \
    KEEL_EACH(ERROR_INTERNAL_ERROR, 11)

#define KEEL_RTC_VALUE(name, number) HIPRTC_##name = number,
typedef enum hiprtcResult { KEEL_RTC_RESULTS(KEEL_RTC_VALUE) } hiprtcResult;
typedef struct _hiprtcProgram *hiprtcProgram;

static inline const char *hiprtcGetErrorString(hiprtcResult result) {
#define KEEL_RTC_NAME(name, number) \
    if (result == number) return "HIPRTC_" #name;
    KEEL_RTC_RESULTS(KEEL_RTC_NAME)
    return "Invalid HIPRTC error code";
}

/* `too_soon_or_late` is the result for a program in the wrong state. */
static inline hiprtcResult __keelRtcResult(hipError_t error, hiprtcResult too_soon_or_late) {
    switch (error) {
    case hipSuccess: return HIPRTC_SUCCESS;
    case hipErrorInvalidValue: return HIPRTC_ERROR_INVALID_INPUT;
    case hipErrorInvalidHandle: return HIPRTC_ERROR_INVALID_PROGRAM;
    case hipErrorInvalidSource: return HIPRTC_ERROR_COMPILATION;
    case hipErrorNotFound: return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    case hipErrorIllegalState: return too_soon_or_late;
    default: return HIPRTC_ERROR_INTERNAL_ERROR;
    }
}

#define KEEL_RTC(name, parameters, call) \
    static inline hiprtcResult name parameters { return __keelRtcResult(call, HIPRTC_ERROR_INTERNAL_ERROR); }

KEEL_RTC(hiprtcCreateProgram,
         (hiprtcProgram * program, const char *source, const char *name, int count, const char *const *headers,
          const char *const *names),
         __keelCreateProgram((void **)program, source, name, count, headers, names))
KEEL_RTC(hiprtcDestroyProgram, (hiprtcProgram * program), __keelDestroyProgram(program ? *program : 0))
KEEL_RTC(hiprtcCompileProgram, (hiprtcProgram program, int count, const char *const *options),
         __keelCompileProgram(program, count, options))
KEEL_RTC(hiprtcGetCodeSize, (hiprtcProgram program, size_t *size), __keelGetProgramPart(program, 0, 0, size))
KEEL_RTC(hiprtcGetCode, (hiprtcProgram program, char *image), __keelGetProgramPart(program, 0, image, 0))
KEEL_RTC(hiprtcGetProgramLogSize, (hiprtcProgram program, size_t *size), __keelGetProgramPart(program, 1, 0, size))
KEEL_RTC(hiprtcGetProgramLog, (hiprtcProgram program, char *log), __keelGetProgramPart(program, 1, log, 0))

static inline hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char *expression) {
    return __keelRtcResult(__keelAddName(program, expression), HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
}

static inline hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char *expression, const char **name) {
    return __keelRtcResult(__keelGetLoweredName(program, expression, name),
                           HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
}

static inline hiprtcResult hiprtcVersion(int *major, int *minor) {
    if (!major || !minor) return HIPRTC_ERROR_INVALID_INPUT;
    *major = HIP_VERSION_MAJOR, *minor = HIP_VERSION_MINOR;
    return HIPRTC_SUCCESS;
}
