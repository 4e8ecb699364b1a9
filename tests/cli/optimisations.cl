// A kernel for each optimisation. The comment before it names the pass that must fire, and the work-group size.

// expect: merge-groups 1
kernel void narrow(global uint *o) {
    uint x = get_global_id(0);
    for (int n = 0; n < 100; n++) x = x * x + n;
    o[get_global_id(0)] = x;
}

__attribute__((noinline)) float kept(float x) { return sqrt(x) + x; }

// expect: keep-calls 64
kernel void calls(global float *o) { o[get_global_id(0)] = kept(o[get_global_id(0)]); }

#define FOUR(x) x x x x
// expect: keep-calls 64
kernel void much_maths(global double *o) {
    double x = o[get_global_id(0)];
    FOUR(FOUR(FOUR(x = pow(x, 1.5 + x);)))
    o[get_global_id(0)] = x;
}

// expect: merge-stores 64
kernel void three_ways(global float *o, global const float *a, global const float *b) {
    int i = get_global_id(0);
    if (a[i] > 1) o[i] = b[i];
    else if (a[i] > 0) o[i] = b[i + 1000] * 2;
    else o[i] = b[i + 2000] + 3;
}

// expect: unroll 64
kernel void own_row(global float *o, global const float *a, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += a[(int)get_global_id(0) * n + i] * i;
    o[get_global_id(0)] = sum;
}

// expect: unroll 64
kernel void own_row_by_pointer(global float *o, global const float *a, int n) {
    global const float *row = a + get_global_id(0) * 1000;
    float sum = 0;
    for (int i = 0; i < n; i++) sum += row[i];
    o[get_global_id(0)] = sum;
}

// expect: combine-atomics 64
kernel void retries(volatile global uint *bins, global const float *a) {
    float value = exp(a[get_global_id(0)]);
    volatile global uint *bin = bins + (int)value;
    uint old = *bin, expected;
    do old = atomic_cmpxchg(bin, expected = old, as_uint(as_float(old) + value));
    while (old != expected);
}

// expect: combine-atomics 64
kernel void histogram(global int *bins, global const float *a) { atomic_inc(bins + (int)exp(a[get_global_id(0)])); }

// expect: widen-atomics 64
kernel void adjacent_retries(volatile global uint *sums, global const float *a) {
    float value = exp(a[get_global_id(0)]);
    volatile global uint *sum = sums + get_local_id(0);
    uint old = *sum, expected;
    do old = atomic_cmpxchg(sum, expected = old, as_uint(as_float(old) + value));
    while (old != expected);
}

// expect: privatise-sums 64
kernel void counts(global int *bins, global const uchar *a) { atomic_inc(bins + a[get_global_id(0)]); }

// expect: tabulate 64
kernel void twiddle(global float *o) { o[get_global_id(0)] *= native_cos(0.1f * (int)get_local_id(0)); }

// expect: prune-phis 64
kernel void guarded(global float *o) {
    local float tile[64];
    int id = get_local_id(0);
    float x = tile[id] = o[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < 50) x = tile[id + 1] * tile[id + 2];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < 50) tile[id] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    o[get_global_id(0)] = tile[63 - id];
}

// expect: strip-mine 256
kernel void grid_stride(global float *o, global const float *a, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) o[i] = 2 * a[i];
}

// expect: interleave-private 64
kernel void own_array(global float *o, int n) {
    float a[50];
    for (int i = 0; i < n; i++) a[i] = sqrt(o[get_global_id(0)] + i);
    o[get_global_id(0)] = a[n / 2];
}

__attribute__((noinline)) void grow(float *x, int n) { x[n] = exp(x[n]); }

// expect: interleave-private 64
kernel void lent_array(global float *o, int n) {
    float a[2] = {o[get_global_id(0)], 1};
    grow(a, n);
    o[get_global_id(0)] = a[0] + a[1];
}

// expect: group-accesses 64
kernel void fields(global float *o, global const float4 *a) {
    o[get_global_id(0)] = exp(dot(a[get_global_id(0)], a[get_global_id(0)]));
}

// expect: speculate-stride 64
kernel void clamped(global float *o, global const float *a, int n) {
    o[get_global_id(0)] = exp(a[min((int)get_global_id(0), n - 1)]);
}

// expect: speculate-pattern 64
kernel void halved(global float *o, global const float *a) { o[get_global_id(0)] = exp(a[get_global_id(0) / 2]); }

// expect: speculate-pattern 64
kernel void records(global float *o, global const short *a, int n) {
    int i = get_global_id(0);
    for (int k = i / 4; k < n; k += 16) o[i] += exp((float)a[(long)k * 17 + i % 4 * 2]);
}

// expect: speculate-runs 64
kernel void tile(global float *o, global const float *a, int n) {
    uint i = get_global_id(0);
    o[i] = exp(a[i / 4 * n + i % 4]);
}

// expect: speculate-uniform 64
kernel void by_kind(global float *o, global const int *kinds, global const float *table, int n) {
    float x = o[get_global_id(0)];
    global const float *row = table + kinds[get_global_id(0)] * n;
    for (int i = 0; i < n; i++) x = sqrt(x * row[i] + 1);
    o[get_global_id(0)] = x;
}

// expect: prefetch 64
kernel void columns(global float *o, global const float *a, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += a[i * n + (int)get_global_id(0)];
    o[get_global_id(0)] = sum;
}

// expect: non-temporal 256
kernel void stream(global float *o, global const float *a) { o[get_global_id(0)] = a[get_global_id(0)] + 1; }

// expect: batch-groups 16,16
kernel void image(global float *o, global const float *a, int width) {
    int i = get_global_id(1) * width + get_global_id(0);
    o[i] = a[i] + 1;
}

// expect: bound-rows 256
kernel void tree(global float *o) {
    local float sums[256];
    int i = get_local_id(0);
    sums[i] = o[get_global_id(0)];
    for (int count = 256; count > 1; count /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (2 * i < count) sums[i] += sums[i + count / 2];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    o[get_global_id(0)] = sums[0];
}

// expect: free-regions 32,32
kernel void across_then_down(global float *o, global const float *a, int n) {
    local float tile[32][32];
    int x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = a[(int)get_group_id(0) * 1024 + y * 32 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[x][y] = tile[x][y] * 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    o[(int)get_group_id(0) * 1024 + y * 32 + x] = tile[y][x];
}

// expect: share-gathers 64
kernel void many_lookups(global uint *o, global const uint *table) {
    uint x = o[get_global_id(0)];
    FOUR(FOUR(FOUR(x = table[x >> 24] * x + (x << 3); x ^= rotate(x * x, 7u) + table[x & 255];)))
    x = table[x >> 24];
    o[get_global_id(0)] = x + sub_group_reduce_add(x);
}

// expect: keep-loops 64
kernel void long_body(global uint *o) {
    uint x = o[get_global_id(0)];
#pragma unroll
    for (uint n = 0; n < 16; n++) {
        FOUR(FOUR(x = x * x + n; x ^= x >> 7; x += x << 3;))
    }
    o[get_global_id(0)] = x;
}

// expect: reorder-components 64
kernel void long_vectors(global uint *o) {
    uint16 x = o[get_global_id(0)] + (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), y = x * x;
    FOUR(FOUR(x += y ^ x >> 3; y ^= x + (y << 5);))
    o[get_global_id(0)] = sub_group_reduce_add(any(x == y));
}
