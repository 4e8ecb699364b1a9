// Language models: causal attention with a running softmax, and a work-item for each query of each head.
#define WIDTH 16

kernel void attention(global float *out, global const float *queries, global const float *keys,
                      global const float *values)
{
    int token = get_global_id(0), first = get_global_id(1) * get_global_size(0);
    float query[WIDTH], sum[WIDTH], highest = -INFINITY, total = 0.0f;
    for (int d = 0; d < WIDTH; d++) {
        query[d] = queries[(first + token) * WIDTH + d];
        sum[d] = 0.0f;
    }
    for (int t = 0; t <= token; t++) {
        float score = 0.0f;
        for (int d = 0; d < WIDTH; d++)
            score += query[d] * keys[(first + t) * WIDTH + d];
        float next = fmax(highest, score), fade = exp(highest - next), weight = exp(score - next);
        total = total * fade + weight;
        for (int d = 0; d < WIDTH; d++)
            sum[d] = sum[d] * fade + weight * values[(first + t) * WIDTH + d];
        highest = next;
    }
    for (int d = 0; d < WIDTH; d++)
        out[(first + token) * WIDTH + d] = sum[d] / total;
}
