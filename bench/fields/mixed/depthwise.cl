// Neural networks: a depthwise 3 by 3 convolution with a stride of 2 and ReLU6, on channels-last data.
kernel void depthwise(global float *out, global const float *in, global const float *weights, int side, int channels)
{
    int index = get_global_id(0), half_side = side / 2;
    int c = index % channels, x = index / channels % half_side, y = index / channels / half_side;
    float sum = 0.0f;
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++) {
            int u = 2 * x + i - 1, v = 2 * y + j - 1;
            if (u >= 0 && v >= 0)
                sum += weights[(3 * j + i) * channels + c] * in[(v * side + u) * channels + c];
        }
    out[index] = clamp(sum, 0.0f, 6.0f);
}
