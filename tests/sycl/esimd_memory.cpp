// Accesses, atomics and barriers of explicit SIMD, against scalar loops on the host.
#include "esimd.hpp"
#include <string>

constexpr es::properties CACHED{es::cache_hint_L1<es::cache_hint::cached>, es::cache_hint_L2<es::cache_hint::cached>};

// The inactive lanes have wild addresses.
template <class T> void gathers_of(queue &q) {
  Shared<T> in(q, 64), out(q, 64);
  count_up(in, 64, 1);
  launch(q, 1, 1, KERNEL(i = in.p, o = out.p) {
    simd<unsigned, 16> lanes(0, 1), from = (15 - lanes) * 3 * sizeof(T);
    simd_mask<16> is_active = lanes % 5 != 0;
    from.merge(1 << 30, !is_active);
    simd<T, 16> older = es::gather<T, 16>(i, from, is_active);
    es::scatter<T, 16>(o, simd<unsigned, 16>(lanes * 2 * sizeof(T)), older, is_active);
    es::gather<T, 16>(i, from, is_active, simd<T, 16>(99), CACHED).copy_to(o + 32);
  });
  for (int n = 0; n < 16; ++n) {
    CHECK(out[2 * n] == T(n % 5 ? 46 - 3 * n : 0) && out[2 * n + 1] == 0);
    CHECK(out[32 + n] == T(n % 5 ? 46 - 3 * n : 99));
  }
}

void gathers(queue &q) { gathers_of<int8_t>(q), gathers_of<short>(q), gathers_of<float>(q), gathers_of<long>(q); }

void channels_and_blocks(queue &q) {
  Shared<int> in(q, 128), out(q, 128);
  count_up(in, 128);
  launch(q, 1, 1, KERNEL(i = in.p, o = out.p) {
    simd<unsigned, 8> pixels(0, 32);
    es::gather_rgba<es::rgba_channel_mask::AR>(i, pixels).copy_to(o);
    es::gather<int, 24, 3>(i, pixels, CACHED).copy_to(o + 16);
    es::block_load<int, 16>(i + 4, simd_mask<1>(i[1]), simd<int, 16>(-1), CACHED).copy_to(o + 40);
    es::block_load<int, 16>(i + (1 << 28), simd_mask<1>(i[0]), simd<int, 16>(-1), CACHED).copy_to(o + 56);
  });
  for (int n = 0; n < 16; ++n) CHECK(out[n] == n % 8 * 8 + n / 8 * 3 && out[40 + n] == 4 + n && out[56 + n] == -1);
  for (int n = 0; n < 24; ++n) CHECK(out[16 + n] == n % 8 * 8 + n / 8);
}

void planes(queue &q) {
  constexpr int W = 40, H = 9, PITCH = 48;
  Shared<short> halves(q, PITCH * H), packed(q, 2 * 128);
  Shared<int> words(q, PITCH * H), columns(q, 32);
  count_up(halves, PITCH * H, 1), count_up(words, PITCH * H, 1);
  launch(q, 1, 1, KERNEL(h = halves.p, p = packed.p, w = words.p, c = columns.p) {
    es::load_2d<short, 16, 4, 2, false, true>(h, 2 * W - 1, H - 1, 2 * PITCH - 1, 16, -1).copy_to(p);
    xs::config_2d_mem_access<short, 16, 8, 1> place(h, 2 * W - 1, H - 1, 2 * PITCH - 1, -4, 3);
    xs::lsc_load_2d<short, 16, 8, 1>(place).copy_to(p + 128);
    es::load_2d<int, 4, 8, 1, true, false>(w, 4 * W - 1, H - 1, 4 * PITCH - 1, 38, 2).copy_to(c);
    es::store_2d<int, 8, 4>(w, 4 * W - 1, H - 1, 4 * PITCH - 1, 36, 7, simd<int, 32>(-1, -1));
  });
  auto at = [](int x, int y) { return x >= 0 && x < W && y >= 0 && y < H ? y * PITCH + x + 1 : 0; };
  for (int n = 0; n < 128; ++n) {
    CHECK(packed[n] == at(16 + n / 64 * 16 + n % 32 / 2, n % 64 / 32 * 2 + n % 2 - 1));
    CHECK(packed[128 + n] == at(n % 16 - 4, 3 + n / 16));
  }
  for (int n = 0; n < 32; ++n) CHECK(columns[n] == at(38 + n / 8, 2 + n % 8));
  for (int n = 0; n < PITCH * H; ++n) {
    int x = n % PITCH - 36, y = n / PITCH - 7;
    CHECK(words[n] == (x >= 0 && x < 4 && y >= 0 ? -1 - 8 * y - x : n + 1));
  }
}

void atomics(queue &q) {
  using op = es::atomic_op;
  Shared<unsigned> counts(q, 24);
  Shared<float> sums(q, 16);
  launch(q, 200, 4, KERNEL(c = counts.p, s = sums.p) {
    simd<unsigned, 8> lanes(0, 1), places = lanes * 4, own = item.get_global_id(0);
    es::atomic_update<op::inc>(c, simd<unsigned, 8>(lanes / 2 * 4), lanes != 7);
    es::atomic_update<op::umax>(c + 8, places, own + lanes);
    es::atomic_update<op::cmpxchg>(c + 16, places, lanes + 50, lanes % 2, simd_mask<8>(1));
    es::atomic_update<op::fadd>(s, places, simd<float, 8>(lanes));
    es::atomic_update<op::fcmpxchg>(s + 8, places, simd<float, 8>(lanes + 50), simd<float, 8>(lanes % 2), simd_mask<8>(1));
  });
  for (unsigned n = 0; n < 8; ++n) {
    CHECK(counts[n] == (n < 3 ? 400 : n == 3 ? 200 : 0) && counts[8 + n] == 199 + n && sums[n] == 200 * n);
    CHECK(counts[16 + n] == (n % 2 ? 0 : 50 + n) && sums[8 + n] == counts[16 + n]);
  }
}

void local_memory(queue &q) {
  Shared<int> out(q, 3 * 4 * 16);
  launch(q, 12, 4, KERNEL(o = out.p) {
    es::slm_init<4 * 32 + 32>();
    int own = item.get_local_id(0), id = item.get_global_id(0);
    es::slm_block_store(32 * own, simd<int, 8>(100 * id, 1));
    if (own == 0) es::slm_block_store(128, simd<int, 8>(0));
    es::barrier();
    es::slm_atomic_update<es::atomic_op::add, int, 8>(simd<unsigned, 8>(128, 4), simd<int, 8>(id, 1));
    es::slm_gather<int, 8>(simd<unsigned, 8>(4 * own, 16)).copy_to(o + 16 * id);
    es::barrier();
    es::slm_block_load<int, 8>(128).copy_to(o + 16 * id + 8);
  });
  for (int id = 0; id < 12; ++id)
    for (int n = 0, first = id / 4 * 4; n < 8; ++n) {
      CHECK(out[16 * id + n] == 100 * (first + n / 2) + id % 4 + n % 2 * 4);
      CHECK(out[16 * id + 8 + n] == 4 * (first + n) + 6);
    }
}

void local_accessors(queue &q) {
  Shared<int> out(q, 8 * 8);
  q.submit([&](sycl::handler &h) {
     sycl::local_accessor<int> first(32, h), second(32, h);
     h.parallel_for(sycl::nd_range<1>(8, 4), KERNEL(o = out.p) {
       int own = item.get_local_id(0), id = item.get_global_id(0);
       simd<int, 8>(10 * id, 1).copy_to(first, 32 * own);
       for (int n = 0; n < 8; ++n) second[8 * own + n] = 1000 * id;
       es::barrier();
       simd<int, 8> sum = es::block_load<int, 8>(second, 32 * (own ^ 1));
       for (int n = 0; n < 8; ++n) o[8 * id + n] = sum[n] + first[8 * (own ^ 2) + n];
     });
   }).wait_and_throw();
  for (int n = 0; n < 64; ++n) CHECK(out[n] == 1000 * (n / 8 ^ 1) + 10 * (n / 8 ^ 2) + n % 8);
}

// The last work-item hands each of five values to the others, and waits until they have taken it.
void named_barriers(queue &q) {
  Shared<int> out(q, 8);
  launch(q, 8, 4, KERNEL(o = out.p) {
    constexpr int FULL = 1, EMPTY = 2, BOTH = 0, PRODUCER = 1, CONSUMER = 2;
    es::slm_init<16>(), es::named_barrier_init<3>();
    int sum = 0;
    for (int round = 1; round <= 5; ++round) {
      if (item.get_local_id(0) == 3) {
        es::slm_scalar_store(0, round * int(item.get_global_id(0)));
        es::named_barrier_signal(FULL, PRODUCER, 1, 3);
      } else {
        es::named_barrier_signal(FULL, CONSUMER, 1, 3), es::named_barrier_wait(FULL);
        sum = 10 * sum + es::slm_scalar_load<int>(0);
      }
      es::named_barrier_signal(EMPTY, BOTH, 4, 4), es::named_barrier_wait(EMPTY);
    }
    es::slm_scalar_store(4 * item.get_local_id(0), sum);
    xs::split_barrier<xs::split_barrier_action::signal>(), xs::split_barrier<xs::split_barrier_action::wait>();
    o[item.get_global_id(0)] = es::slm_scalar_load<int>(4 * (3 - item.get_local_id(0)));
  });
  for (int n = 0; n < 8; ++n) CHECK(out[n] == (n % 4 ? 12345 * (n | 3) : 0));
}

void raw_messages(queue &q) {
  std::string message;
  try {
    launch(q, 1, 1, KERNEL() { es::raw_send<8, 0, 1>(simd<unsigned, 8>(item.get_global_id(0)), 0, 0); });
  } catch (const sycl::exception &error) {
    message = error.what();
  }
  CHECK(!message.empty());
}

int main(int argc, char **argv) {
  return run_esimd(argc, argv,
                   {{"gathers", gathers}, {"channels", channels_and_blocks}, {"planes", planes}, {"atomics", atomics},
                    {"local", local_memory}, {"accessors", local_accessors}, {"named", named_barriers}, {"raw", raw_messages}});
}
