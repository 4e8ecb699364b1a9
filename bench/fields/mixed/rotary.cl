// Transformers: turns each pair of a token's features by an angle that depends on the token's position.
kernel void rotary(global float *out, global const float *in, int width, int head)
{
    int pair = get_global_id(0), token = get_global_id(1);
    float angle = token * pow(10000.0f, -(float)(2 * pair % head) / head);
    float c = cos(angle), s = sin(angle);
    int at = token * width + 2 * pair;
    out[at] = in[at] * c - in[at + 1] * s;
    out[at + 1] = in[at] * s + in[at + 1] * c;
}
