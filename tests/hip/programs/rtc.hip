// A module that is compiled while the program runs: headers, options, templates, variables and errors.
#include <hip/hiprtc.h>

#include <string>

#include "check.h"

#define RTC(call) EXPECT((call) == HIPRTC_SUCCESS)

const char *SOURCE = R"(
#include "parts/pair.h"
namespace inner { __device__ int offset = 1; }
template <class T> __global__ void fill(char step, Pair pair, T *out) {
  out[threadIdx.x] = step * threadIdx.x + pair.a * pair.b + inner::offset + EXTRA;
}
extern "C" __global__ void plain(int *out) { *out = min(__popc(0xF0), 9); })";

struct Pair {
    short a;
    double b;
};

std::string log_of(hiprtcProgram program) {
    size_t size;
    RTC(hiprtcGetProgramLogSize(program, &size));
    std::string log(size, '?');
    RTC(hiprtcGetProgramLog(program, log.data()));
    return log;
}

int main() {
    const char *header = "struct Pair { short a; double b; };", *name = "parts/pair.h",
               *options[] = {"-DEXTRA=1000",    "--gpu-architecture=gfx90a", "-x",      "hip",    "-fPIC",
                             "-fno-exceptions", "-fno-strict-aliasing",      "-Xclang", "-fwrapv"};
    const char *kernel_name, *variable_name;
    hiprtcProgram program;
    size_t size;
    RTC(hiprtcCreateProgram(&program, SOURCE, "fill it.cu", 1, &header, &name));
    for (const char *expression : {"fill<double>", "&inner::offset"}) RTC(hiprtcAddNameExpression(program, expression));
    EXPECT(hiprtcGetLoweredName(program, "fill<double>", &kernel_name) ==
           HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
    EXPECT(hiprtcCompileProgram(program, 0, nullptr) == HIPRTC_ERROR_COMPILATION);
    EXPECT(log_of(program).find("fill it.cu:5:") == 0 && log_of(program).find("EXTRA") != std::string::npos);
    RTC(hiprtcCompileProgram(program, 9, options));
    RTC(hiprtcGetLoweredName(program, "fill<double>", &kernel_name));
    RTC(hiprtcGetLoweredName(program, "&inner::offset", &variable_name));
    EXPECT(kernel_name == std::string("_Z4fillIdEvc4PairPT_") && variable_name == std::string("_ZN5inner6offsetE"));
    RTC(hiprtcGetCodeSize(program, &size));
    std::vector<char> image(size);
    RTC(hiprtcGetCode(program, image.data()));

    hipModule_t module;
    hipFunction_t fill, plain;
    hipDeviceptr_t offset;
    int twenty = 20, *count = upload<int>({0});
    OK(hipModuleLoadData(&module, image.data()));
    OK(hipModuleGetFunction(&fill, module, kernel_name));
    OK(hipModuleGetFunction(&plain, module, "plain"));
    OK(hipModuleGetGlobal(&offset, &size, module, variable_name));
    RTC(hiprtcDestroyProgram(&program));
    OK(hipMemcpyHtoD(offset, &twenty, size));

    struct {
        char step;
        Pair pair;
        double *out;
    } packed = {2, {3, 0.5}, upload(std::vector<double>(3))};
    size = sizeof packed;
    void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     HIP_LAUNCH_PARAM_END},
         *arguments[] = {&count};
    OK(hipModuleLaunchKernel(fill, 1, 1, 1, 3, 1, 1, 0, 0, nullptr, extra));
    OK(hipModuleLaunchKernel(plain, 1, 1, 1, 1, 1, 1, 0, 0, arguments, nullptr));
    OK(hipModuleUnload(module));
    EXPECT((download(packed.out, 3) == std::vector<double>{1021.5, 1023.5, 1025.5}) && download(count, 1)[0] == 4);
}
