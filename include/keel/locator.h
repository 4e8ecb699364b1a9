/* Tells a program where libkeel.so lay when it was built. Keel's compilers define the macro. */
#ifdef KEEL_LIBRARY_PATH
#ifdef __cplusplus
extern "C"
#endif
    __attribute__((weak, used, visibility("hidden"))) const char __keel_library[] = KEEL_LIBRARY_PATH;
#endif
