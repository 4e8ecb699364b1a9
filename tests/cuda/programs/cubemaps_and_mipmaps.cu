// Cubemaps, mipmaps, gathers, and the boundary modes of surfaces.
#include <vector>

#include "check.h"

const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();

// Each texel gets `first` plus its index.
void fill(cudaArray_t array, cudaExtent extent, float first) {
    std::vector<float> texels(extent.width * extent.height * extent.depth);
    for (float &texel : texels) texel = first++;
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(texels.data(), extent.width * sizeof(float), extent.width, extent.height);
    copy.dstArray = array, copy.extent = extent, copy.kind = cudaMemcpyHostToDevice;
    OK(cudaMemcpy3D(&copy));
}

cudaResourceDesc resource_of(cudaArray_t array) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    resource.res.array.array = array;
    return resource;
}

cudaTextureObject_t texture_of(cudaResourceDesc resource, cudaTextureDesc description) {
    cudaTextureObject_t texture;
    description.normalizedCoords = 1;
    description.addressMode[0] = description.addressMode[1] = description.addressMode[2] = cudaAddressModeClamp;
    OK(cudaCreateTextureObject(&texture, &resource, &description, nullptr));
    return texture;
}

__global__ void read_cube(cudaTextureObject_t cube, float *out) {
    // On each face, the texel in column 1 and row 0, by the table in CUDA's programming guide.
    float3 directions[] = {{1, .5f, -.5f}, {-1, .5f, .5f}, {.5f, 1, -.5f},
                           {.5f, -1, .5f}, {.5f, .5f, 1},  {-.5f, .5f, -1}};
    float3 v = directions[threadIdx.x];
    out[threadIdx.x] = texCubemapLayered<float>(cube, 3 * v.x, 3 * v.y, 3 * v.z, 1);
}

__global__ void read_levels(cudaTextureObject_t mipmap, float *out) {
    out[0] = tex2DLod<float>(mipmap, 0.01f, 0.01f, 0);
    out[1] = tex2DLod<float>(mipmap, 0.99f, 0.99f, 1);
    out[2] = tex2DLod<float>(mipmap, 0.01f, 0.01f, 1.25f);
    out[3] = tex2DLod<float>(mipmap, 0.01f, 0.01f, 9);
    out[4] = tex2DGrad<float>(mipmap, 0.01f, 0.01f, {0.25f, 0}, {0, 0.25f});
}

__global__ void gather(cudaTextureObject_t texture, float4 *out) { *out = tex2Dgather<float4>(texture, 0.5f, 0.25f); }

__global__ void cross_edges(cudaSurfaceObject_t surface, float *out) {
    out[0] = surf2Dread<float>(surface, 400, 1, cudaBoundaryModeClamp);
    surf2Dread(out + 1, surface, 400, 1, cudaBoundaryModeZero);
    surf2Dwrite(-1.0f, surface, 4, 9, cudaBoundaryModeZero);
    out[2] = surf2Dread<float>(surface, 4, 3);
}

int main() {
    float *out = new_cells<float>(6);
    cudaArray_t cube, plane, level;
    FAILS(cudaMalloc3DArray(&cube, &format, {2, 3, 6}, cudaArrayCubemap), cudaErrorInvalidValue);
    OK(cudaMalloc3DArray(&cube, &format, {2, 2, 12}, cudaArrayCubemap | cudaArrayLayered));
    fill(cube, {2, 2, 12}, 0);
    read_cube<<<1, 6>>>(texture_of(resource_of(cube), {}), out);
    FINISH();
    for (int face = 0; face < 6; face++) EQUAL(out[face], 24 + 4 * face + 1);

    cudaResourceDesc mipmap = {cudaResourceTypeMipmappedArray};
    OK(cudaMallocMipmappedArray(&mipmap.res.mipmap.mipmap, &format, {8, 8, 0}, 4));
    for (size_t n = 0; n < 4; n++) {
        OK(cudaGetMipmappedArrayLevel(&level, mipmap.res.mipmap.mipmap, n));
        fill(level, {size_t(8) >> n, size_t(8) >> n, 1}, 100 * n);
    }
    FAILS(cudaGetMipmappedArrayLevel(&level, mipmap.res.mipmap.mipmap, 4), cudaErrorInvalidValue);
    cudaTextureDesc levels = {};
    levels.mipmapFilterMode = cudaFilterModeLinear, levels.maxMipmapLevelClamp = 3;
    read_levels<<<1, 1>>>(texture_of(mipmap, levels), out);
    FINISH();
    EQUAL(out[0], 0), EQUAL(out[1], 115), EQUAL(out[2], 125), EQUAL(out[3], 300), EQUAL(out[4], 100);
    OK(cudaFreeMipmappedArray(mipmap.res.mipmap.mipmap));

    OK(cudaMallocArray(&plane, &format, 4, 4, cudaArrayTextureGather | cudaArraySurfaceLoadStore));
    fill(plane, {4, 4, 1}, 0);
    gather<<<1, 1>>>(texture_of(resource_of(plane), {}), (float4 *)out);
    FINISH();
    EQUAL(out[0], 5), EQUAL(out[1], 6), EQUAL(out[2], 2), EQUAL(out[3], 1);

    cudaSurfaceObject_t surface;
    cudaResourceDesc resource = resource_of(plane);
    OK(cudaCreateSurfaceObject(&surface, &resource));
    cross_edges<<<1, 1>>>(surface, out);
    FINISH();
    EQUAL(out[0], 7), EQUAL(out[1], 0), EQUAL(out[2], 13);
    return failures != 0;
}
