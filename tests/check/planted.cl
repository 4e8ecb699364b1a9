// Each kernel has one bug, on the lines that name it and the kernel. With -DFIXED, none has.
//
// All get 128 work-items in groups of 64, a zeroed `out` and an ascending `in` of 128 ints, a `fresh` buffer that
// nothing has written, and 64 ints of local memory. `in` is read-only.
#ifdef FIXED
#define BUG(wrong, right) right
#else
#define BUG(wrong, right) wrong
#endif
#define KERNEL(name) kernel void name(global int *out, global int *in, global int *fresh, local int *shared)
#define I ((int)get_global_id(0))
#define L ((int)get_local_id(0))
#define SYNC barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

constant int primes[4] = {2, 3, 5, 7};
global int first_variable[4], second_variable[4];
typedef struct { int values[4]; } Four;

KERNEL(one_past) {
    out[I + BUG(1, 0)] = I; // out-of-bounds one_past
}
KERNEL(one_before) {
    out[I] = in[BUG(I - 1, max(I - 1, 0))]; // out-of-bounds one_before
}
KERNEL(into_another_buffer) {
    out[I] = out[I + BUG((in - out), 0)]; // out-of-bounds into_another_buffer
}
KERNEL(far_away) {
    out[I * BUG(10000019L, 1)] = 1; // out-of-bounds far_away
}
KERNEL(vector_over_the_end) {
    out[I] = vload4(0, in + min(I, BUG(125, 124))).w; // out-of-bounds vector_over_the_end
}
KERNEL(walking_pointer) {
    int sum = 0;
    for (global int *p = I % 2 ? in : in + 64; p < in + BUG(129, 128); p++)
        sum += *p; // out-of-bounds walking_pointer
    out[I] = sum;
}
KERNEL(struct_copy) {
    if (I < BUG(33, 32))
        ((global Four *)out)[I] = ((global Four *)in)[0]; // out-of-bounds struct_copy
}
KERNEL(atomic_outside) {
    atomic_inc(out + in[I] * BUG(2, 1)); // out-of-bounds atomic_outside
}
KERNEL(local_variable) {
    local int tile[BUG(63, 64)], next[64];
    tile[L] = next[L] = I; // out-of-bounds local_variable
    SYNC;
    out[I] = tile[0] + next[1];
}
KERNEL(local_argument) {
    shared[L + BUG(1, 0)] = I; // out-of-bounds local_argument
}
KERNEL(constant_table) {
    out[I] = primes[I % BUG(5, 4)]; // out-of-bounds constant_table
}
KERNEL(private_array) {
    int own[4] = {1, 2, 3, 4};
    own[in[I] % BUG(5, 4)] = 9; // out-of-bounds private_array
    out[I] = own[1];
}
KERNEL(private_fixed_place) {
    int own[4] = {1, 2, 3, I}, *end = own + 3;
    out[I] = end[BUG(1, 0)]; // out-of-bounds private_fixed_place
}
KERNEL(program_variable) {
    out[I] = first_variable[I % BUG(6, 4)] + second_variable[0]; // out-of-bounds program_variable
}
int sum_down(global int *values, int n) {
    return n < 0 ? 0 : sum_down(values, n - 40) + values[n]; // out-of-bounds in_recursion
}
KERNEL(in_recursion) {
    out[I] = sum_down(in, I + BUG(1, 0));
}
KERNEL(misaligned_int) {
    out[I] = *(global int *)((global char *)in + BUG(2, 4)); // misaligned misaligned_int
}
KERNEL(misaligned_vector) {
    out[I] = ((global int4 *)(in + BUG(I % 8, I % 8 * 4)))->y; // misaligned misaligned_vector
}
KERNEL(read_only_buffer) {
    BUG(in, out)[I] = 5; // read-only read_only_buffer
}
KERNEL(unwritten_buffer) {
    BUG(, fresh[I] = 0);
    fresh[I] += 1; // uninitialised unwritten_buffer
}
KERNEL(unwritten_half) {
    if (L < BUG(32, 64))
        shared[L] = I;
    SYNC;
    out[I] = shared[63 - L]; // uninitialised unwritten_half
}
KERNEL(left_by_another_group) {
    if (BUG(get_group_id(0) == 0, true))
        shared[L] = 1;
    out[I] = shared[L]; // uninitialised left_by_another_group
}
KERNEL(uncleared_counter) {
    BUG(, shared[L] = 0);
    SYNC;
    atomic_inc(shared + L / 2); // uninitialised uncleared_counter
}
KERNEL(missing_barrier) {
    shared[L] = I; // race missing_barrier
    BUG(, SYNC);
    out[I] = shared[L / 2]; // race missing_barrier
}
KERNEL(write_after_read) {
    shared[L] = I;
    SYNC;
    int next = shared[(L + 1) % 64]; // race write_after_read
    BUG(, SYNC);
    shared[L] = next; // race write_after_read
}
KERNEL(plain_sum) {
    BUG(out[0] += in[I], atomic_add(out, in[I])); // race plain_sum
}
KERNEL(between_groups) {
    if (L == 0)
        out[BUG(0, I)] = I + 1; // race between_groups
}
KERNEL(barrier_between_groups) {
    out[I] = I + 1; // race barrier_between_groups
    SYNC;
    fresh[I] = out[BUG(127 - I, I ^ 63)]; // race barrier_between_groups
}
KERNEL(neighbouring_bytes) {
    ((global char *)out)[I / BUG(2, 1)] = I; // race neighbouring_bytes
}
KERNEL(atomic_and_plain) {
    if (I == 5)
        out[BUG(0, 1)] = 7; // race atomic_and_plain
    atomic_inc(out); // race atomic_and_plain
}
KERNEL(barrier_in_branch) {
    if (BUG(L < 32, get_group_id(0) == 0))
        SYNC; // barrier barrier_in_branch
    out[I] = 1;
}
KERNEL(barrier_after_return) {
    if (I >= BUG(100, 64))
        return;
    SYNC; // barrier barrier_after_return
}
KERNEL(barrier_in_uneven_loop) {
    for (int k = 0; k < 3 + BUG(L % 2, 0); k++)
        SYNC; // barrier barrier_in_uneven_loop
}

// What only looks wrong.
KERNEL(right_flag) {
    if (in[I] % 3 == 0)
        out[0] = 1;
}
KERNEL(right_lock) {
    for (bool is_done = false; !is_done;) {
        if (atomic_cmpxchg(out, 0, 1) == 0) {
            out[1] += I;
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            atomic_xchg(out, 0);
            is_done = true;
        }
    }
}
KERNEL(right_last_group) {
    fresh[I] = I;
    SYNC;
    if (L == 0)
        shared[0] = atomic_fetch_add((global atomic_int *)out, 1);
    SYNC;
    if (shared[0] == 1)
        out[1 + L] = fresh[L] + fresh[64 + L];
}
KERNEL(right_sub_group) {
    shared[L] = I;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[I] = shared[L ^ 1] + work_group_reduce_add(I);
}
KERNEL(right_detour) {
    global int *pointers[2] = {in + 128, out - 1};
    int own[3] = {1, 2, 3};
    int *any = I % 2 ? (int *)own : (int *)shared + L;
    *any = pointers[in[0]][-1];
    pointers[in[1]][1 + I] = *any;
}
KERNEL(right_parts_of_vectors) {
    local int4 own[64];
    own[L].x = I;
    own[L].yzw = 0;
    out[I] = own[L].x;
}
KERNEL(right_copy) {
    event_t done = async_work_group_copy(shared, in + 64 * get_group_id(0), 64, 0);
    wait_group_events(1, &done);
    out[I] = shared[63 - L];
}
