// Images that kernels find by handles in their data. Only Level Zero has them.
#include "check.hpp"
#include <sycl/ext/oneapi/bindless_images.hpp>
using namespace sycl;
namespace ex = ext::oneapi::experimental;
constexpr int W = 8, H = 4;

// Reads two images whose handles are in memory, and writes their difference.
template <class Texel, class Channel, int CHANNELS> void subtract(queue &q, image_channel_type type, int step) {
  ex::image_descriptor shape({W, H}, CHANNELS, type);
  ex::image_mem memories[] = {{shape, q}, {shape, q}, {shape, q}};
  Shared<ex::unsampled_image_handle> images(q, 3);
  std::vector<Channel> values(W * H * CHANNELS);
  for (int n = 0; n < 3; ++n) {
    for (size_t i = 0; i < values.size(); ++i) values[i] = n == 0 ? step * int(i % 32) + 1 : 1;
    q.ext_oneapi_copy(values.data(), memories[n].get_handle(), shape).wait();
    images[n] = ex::create_image(memories[n], shape, q);
  }
  q.parallel_for(range<2>(H, W), [p = images.p](id<2> i) {
     int2 at(i[1], i[0]);
     ex::write_image(p[2], at, Texel(ex::fetch_image<Texel>(p[0], at) - ex::fetch_image<Texel>(p[1], at)));
   }).wait();
  q.ext_oneapi_copy(memories[2].get_handle(), values.data(), shape).wait();
  for (size_t i = 0; i < values.size(); ++i) CHECK(values[i] == Channel(step * int(i % 32)));
  for (int n = 0; n < 3; ++n) ex::destroy_image_handle(images[n], q);
}

void texel_types(queue &q) {
  subtract<float4, float, 4>(q, image_channel_type::fp32, 3);
  subtract<float2, float, 2>(q, image_channel_type::fp32, -3);
  subtract<int, int, 1>(q, image_channel_type::signed_int32, -70000);
  subtract<short2, short, 2>(q, image_channel_type::signed_int16, -1000);
  subtract<uchar4, unsigned char, 4>(q, image_channel_type::unsigned_int8, 8);
}

void sampling_of_usm(queue &q) {
  ex::image_descriptor shape({W, H}, 1, image_channel_type::fp32);
  size_t pitch;
  char *pixels = static_cast<char *>(ex::pitched_alloc_device(&pitch, shape, q));
  q.parallel_for(range<2>(H, W), [=](id<2> i) {
     reinterpret_cast<float *>(pixels + i[0] * pitch)[i[1]] = 100 * i[0] + 2 * i[1];
   }).wait();
  ex::bindless_image_sampler sampler(addressing_mode::repeat, coordinate_normalization_mode::normalized,
                                     filtering_mode::linear);
  auto image = ex::create_image(pixels, pitch, sampler, shape, q);
  Shared<float2> out(q, W);
  q.parallel_for(W, [image, p = out.p](id<1> i) {
     p[i][0] = ex::sample_image<float>(image, float2((i[0] + 1.0f) / W, 1.5f / H));
     p[i][1] = ex::fetch_image<float>(image, int2(i[0], 3));
   }).wait();
  for (int i = 0; i < W; ++i) CHECK(out[i][0] == 100 + i + (i + 1) % W && out[i][1] == 300 + 2 * i);
  ex::destroy_image_handle(image, q);
  free(pixels, q);
}

void volumes_and_arrays(queue &q) {
  constexpr int D = 3;
  ex::image_descriptor volume({W, H, D}, 1, image_channel_type::signed_int32);
  ex::image_descriptor array({W, H}, 1, image_channel_type::signed_int32, ex::image_type::array, 1, D);
  ex::image_mem from(volume, q), to(array, q);
  std::vector<int> values(W * H * D);
  for (int i = 0; i < W * H * D; ++i) values[i] = i;
  q.ext_oneapi_copy(values.data(), from.get_handle(), volume).wait();
  auto in = ex::create_image(from, volume, q), out = ex::create_image(to, array, q);
  q.parallel_for(range<3>(D, H, W), [=](id<3> i) {
     ex::write_image_array(out, int2(i[2], i[1]), D - 1 - i[0], ex::fetch_image<int>(in, int3(i[2], i[1], i[0])));
   }).wait();
  q.ext_oneapi_copy(to.get_handle(), values.data(), array).wait();
  for (int i = 0; i < W * H * D; ++i) CHECK(values[i] == (D - 1 - i / (W * H)) * W * H + i % (W * H));
  ex::destroy_image_handle(in, q);
  ex::destroy_image_handle(out, q);
}

int main(int argc, char **argv) {
  return run_cases(argc, argv, {{"texels", texel_types}, {"usm", sampling_of_usm}, {"volumes", volumes_and_arrays}},
                   {aspect::ext_oneapi_bindless_images});
}
