// Tracking: each work-item factors a small covariance matrix, and gives the logarithm of its determinant.
#define N 6

kernel void cholesky(global float *log_determinant, global const float *matrices)
{
    int id = get_global_id(0);
    float lower[N][N], product = 1.0f;
    for (int i = 0; i < N; i++) {
        for (int j = 0; j <= i; j++) {
            float sum = matrices[(id * N + i) * N + j];
            for (int k = 0; k < j; k++)
                sum -= lower[i][k] * lower[j][k];
            lower[i][j] = i == j ? sqrt(sum) : sum / lower[j][j];
        }
        product *= lower[i][i];
    }
    log_determinant[id] = 2.0f * log(product);
}
