// Medical imaging: back-projection of a sinogram, with linear interpolation.
kernel void tomography(global float *slice, global const float *sinogram, constant float2 *directions,
                       int angles, int bins, int side)
{
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0.0f;
    for (int angle = 0; angle < angles; angle++) {
        float t = (x - side / 2) * directions[angle].x + (y - side / 2) * directions[angle].y + bins / 2;
        int bin = (int)floor(t);
        if (bin >= 0 && bin < bins - 1)
            sum += mix(sinogram[angle * bins + bin], sinogram[angle * bins + bin + 1], t - bin);
    }
    slice[y * side + x] = sum;
}
