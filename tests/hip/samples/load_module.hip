// Loads the module that its argument names, which was made from module.hip, and prints what the kernel computes.
#include "../programs/check.h"

int main(int, char **arguments) {
    int *in = upload<int>({2, 3, 4, 5}), *out = upload<int>({0, 0, 0, 0}), ten = 10;
    hipModule_t module;
    hipFunction_t scale;
    hipDeviceptr_t factor;
    hipTextureObject_t texture;
    hipTextureDesc how = {};
    hipResourceDesc resource = {hipResourceTypeLinear};
    resource.res.linear = {in, hipCreateChannelDesc<int>(), 4 * sizeof(int)};
    OK(hipCreateTextureObject(&texture, &resource, &how, nullptr));
    OK(hipModuleLoad(&module, arguments[1]));
    OK(hipModuleGetFunction(&scale, module, "scale"));
    OK(hipModuleGetGlobal(&factor, nullptr, module, "factor"));
    OK(hipMemcpyHtoD(factor, &ten, sizeof ten));
    void *values[] = {&texture, &out};
    OK(hipModuleLaunchKernel(scale, 1, 1, 1, 4, 1, 1, 0, 0, values, nullptr));
    auto results = download(out, 4);
    printf("%d %d %d %d\n", results[0], results[1], results[2], results[3]);
}
