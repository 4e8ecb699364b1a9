kernel void affine(global int *out, global const int *in, int factor, int term) {
    size_t i = get_global_id(0);
    out[i] = in[i] * factor + term;
}

kernel void ids(global int *out) {
    size_t x = get_global_id(0) - get_global_offset(0), y = get_global_id(1) - get_global_offset(1);
    out[y * get_global_size(0) + x] = get_global_id(0) + 100 * get_global_id(1) + 10000 * get_local_id(1);
}

__attribute__((reqd_work_group_size(16, 1, 1))) kernel void reverse(global int *data, local int *room) {
    room[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = room[15 - get_local_id(0)];
}

kernel void sample(global int *out, read_only image2d_t image, sampler_t sampler) {
    int i = get_global_id(0);
    int4 pixel = read_imagei(image, sampler, (int2)(i - 1, 1));
    out[i] = pixel.x + 1000 * pixel.z;
}

kernel void paint(write_only image2d_t image) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagei(image, at, (int4)(at.x, at.y, 7, 9));
}

kernel void join_digits(global int *out, int3 digits) { *out = 100 * digits.x + 10 * digits.y + digits.z; }
