// Heat transfer: many tridiagonal systems, one for each work-item, by Thomas's algorithm.
#define ROWS 32

kernel void tridiagonal(global float *x, global const float *diagonal, global const float *right, int count)
{
    int system = get_global_id(0);
    float upper[ROWS], known[ROWS];
    upper[0] = -1.0f / diagonal[system];
    known[0] = right[system] / diagonal[system];
    for (int i = 1; i < ROWS; i++) {
        float pivot = diagonal[i * count + system] + upper[i - 1];
        upper[i] = -1.0f / pivot;
        known[i] = (right[i * count + system] + known[i - 1]) / pivot;
    }
    float value = 0.0f;
    for (int i = ROWS - 1; i >= 0; i--) {
        value = known[i] - upper[i] * value;
        x[i * count + system] = value;
    }
}
