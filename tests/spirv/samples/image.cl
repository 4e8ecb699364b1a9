kernel void k(global int *out, read_only image2d_t image, sampler_t sampler) {
    int i = get_global_id(0);
    out[i] = read_imagei(image, sampler, (int2)(i, 1)).x + get_image_width(image);
    if (i < 0) printf("%d %s\n", i, "is negative");
}
