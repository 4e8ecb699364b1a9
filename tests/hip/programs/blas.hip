// Each BLAS call against loops on the host. The values are small integers, so every result is exact.
#include <hipblas/hipblas.h>

#include <cmath>
#include <limits>

#include "check.h"

#define BLAS(call) EXPECT((call) == HIPBLAS_STATUS_SUCCESS)

template <class T> struct Routines;
#define ROUTINES(T, L)                                                  \
    template <> struct Routines<T> {                                    \
        static constexpr auto scal = hipblas##L##scal;                  \
        static constexpr auto copy = hipblas##L##copy;                  \
        static constexpr auto axpy = hipblas##L##axpy;                  \
        static constexpr auto dot = hipblas##L##dot;                    \
        static constexpr auto nrm2 = hipblas##L##nrm2;                  \
        static constexpr auto gemv = hipblas##L##gemv;                  \
        static constexpr auto gemm = hipblas##L##gemm;                  \
        static constexpr auto batched = hipblas##L##gemmBatched;        \
        static constexpr auto strided = hipblas##L##gemmStridedBatched; \
    };
ROUTINES(float, S)
ROUTINES(double, D)

hipblasHandle_t handle;

template <class T> std::vector<T> pattern(int count, int seed) {
    std::vector<T> values(count);
    for (int n = 0; n < count; n++) values[n] = (n * 7 + seed * 3 + n / 5) % 9 - 4;
    return values;
}

int place(int index, int n, int step) { return step > 0 ? index * step : (index - n + 1) * step; }

template <class T> void vectors(int n, int incx, int incy) {
    using R = Routines<T>;
    auto x = pattern<T>(n * abs(incx) + 2, 1), y = pattern<T>(n * abs(incy) + 2, 2);
    // One element in, so that no operand is aligned.
    T *dx = upload(x) + 1, *dy = upload(y) + 1, alpha = 3, got = -1, sum = 0, squares = 0;
    for (int i = 0; i < n; i++) {
        T a = x[1 + place(i, n, incx)], &b = y[1 + place(i, n, incy)];
        b += alpha * a, sum += a * b, squares += a * a;
    }
    BLAS(R::axpy(handle, n, &alpha, dx, incx, dy, incy));
    EXPECT(download(dy - 1, y.size()) == y);
    BLAS(R::dot(handle, n, dx, incx, dy, incy, &got));
    EXPECT(got == sum);
    BLAS(R::nrm2(handle, n, dx, incx, &got));
    EXPECT(std::abs(got - (incx > 0 ? std::sqrt(squares) : 0)) <= 4 * std::numeric_limits<T>::epsilon() * got);
    BLAS(R::scal(handle, n, &alpha, dx, incx));
    BLAS(R::copy(handle, n, dx, incx, dy, incy));
    for (int i = 0; i < n; i++) y[1 + place(i, n, incy)] = x[1 + place(i, n, incx)] *= incx > 0 ? alpha : 1;
    EXPECT(download(dx - 1, x.size()) == x && download(dy - 1, y.size()) == y);
}

template <class T> void extreme_norms() {
    for (T unit : {std::numeric_limits<T>::max() / 8, std::numeric_limits<T>::min() * 8}) {
        T got;
        BLAS(Routines<T>::nrm2(handle, 2, upload<T>({3 * unit, -4 * unit}), 1, &got));
        EXPECT(std::abs(got / unit - 5) < 1e-5);
    }
}

// With beta 0, what C held must not matter.
template <class T>
void multiply(bool ta, bool tb, int m, int n, int k, T alpha, const T *a, int lda, const T *b, int ldb, T beta, T *c,
              int ldc) {
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            T sum = 0;
            for (int l = 0; l < k; l++) sum += a[ta ? l + i * lda : i + l * lda] * b[tb ? j + l * ldb : l + j * ldb];
            c[i + j * ldc] = alpha * sum + (beta ? beta * c[i + j * ldc] : 0);
        }
}

hipblasOperation_t op(bool transposes) { return transposes ? HIPBLAS_OP_T : HIPBLAS_OP_N; }

template <class T> void matrix_and_vector(bool ta, T alpha, T beta) {
    const int m = 37, n = 21, lda = 40, outputs = ta ? n : m, inputs = ta ? m : n;
    auto a = pattern<T>(lda * n, 1), x = pattern<T>(2 * inputs, 2), y = pattern<T>(3 * outputs, 3);
    for (int i = 0; i < outputs && !beta; i++) y[3 * i] = NAN;
    T *dy = upload(y);
    BLAS(Routines<T>::gemv(handle, op(ta), m, n, &alpha, upload(a), lda, upload(x), 2, &beta, dy, 3));
    multiply(
        true, !ta, 1, outputs, inputs, alpha,
        [&] {
            for (int i = 0; i < inputs; i++) x[i] = x[2 * i];
            return x.data();
        }(),
        inputs, a.data(), lda, beta, y.data(), 3);
    EXPECT(download(dy, y.size()) == y);
}

enum Form { PLAIN, STRIDED, EVEN_LIST, SCATTERED_LIST };

template <class T> void matrices(Form form, bool ta, bool tb, int m, int n, int k, T alpha, T beta) {
    const int count = form == PLAIN ? 1 : 3, ld = std::max({m, n, k}) + 3, stride = ld * ld;
    auto a = pattern<T>(count * stride, 1), b = pattern<T>(count * stride, 2), c = pattern<T>(count * stride, 3);
    for (int e = 0; e < count * stride && !beta; e++) c[e] = e % ld < m && e % stride / ld < n ? NAN : 1;
    T *da = upload(a), *db = upload(b), *dc = upload(c);
    int first = form == SCATTERED_LIST ? stride : 0;
    auto list = [&](T *start) { return upload<T *>({start + first, start + stride - first, start + 2 * stride}); };
    using R = Routines<T>;
    if (form == PLAIN)
        BLAS(R::gemm(handle, op(ta), op(tb), m, n, k, &alpha, da, ld, db, ld, &beta, dc, ld));
    else if (form == STRIDED)
        BLAS(R::strided(handle, op(ta), op(tb), m, n, k, &alpha, da, ld, stride, db, ld, stride, &beta, dc, ld, stride,
                        count));
    else
        BLAS(R::batched(handle, op(ta), op(tb), m, n, k, &alpha, list(da), ld, list(db), ld, &beta, list(dc), ld,
                        count));
    for (int at = 0; at < count * stride; at += stride)
        multiply(ta, tb, m, n, k, alpha, &a[at], ld, &b[at], ld, beta, &c[at], ld);
    EXPECT(download(dc, c.size()) == c);
}

template <class T> void all_routines() {
    for (int n : {0, 1, 1000}) vectors<T>(n, 1, 1), vectors<T>(n, 2, -3), vectors<T>(n, -1, 2);
    extreme_norms<T>();
    for (bool ta : {false, true})
        matrix_and_vector<T>(ta, 2, -1), matrix_and_vector<T>(ta, 2, 0), matrix_and_vector<T>(ta, 0, 2);
    for (Form form : {PLAIN, STRIDED, EVEN_LIST, SCATTERED_LIST}) {
        matrices<T>(form, false, false, 33, 17, 9, 2, 0);
        matrices<T>(form, true, false, 5, 40, 21, -1, 3);
        matrices<T>(form, false, true, 7, 6, 0, 2, 3);
        matrices<T>(form, true, true, 7, 6, 5, 0, 0);
    }
}

__global__ void count_up(float *x) { x[threadIdx.x] += threadIdx.x; }

// Calls keep their place among kernels, in a graph too, and may leave their result on the device.
void in_a_stream() {
    float *x = upload(std::vector<float>(64)), *result = upload<float>({0}), two = 2;
    hipStream_t stream;
    hipGraph_t graph;
    hipGraphExec_t executable;
    OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
    BLAS(hipblasSetStream(handle, stream));
    // A result for the host needs a wait, which spoils a capture as any other wait does.
    OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    EXPECT(hipblasSdot(handle, 64, x, 1, x, 1, &two) == HIPBLAS_STATUS_NOT_SUPPORTED);
    EXPECT(hipStreamEndCapture(stream, &graph) == hipErrorStreamCaptureInvalidated);
    EXPECT(hipGetLastError() == hipErrorStreamCaptureInvalidated);
    OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    count_up<<<1, 64, 0, stream>>>(x);
    BLAS(hipblasSscal(handle, 64, &two, x, 1));
    BLAS(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE));
    BLAS(hipblasSdot(handle, 3, x, 1, x, 1, result));
    OK(hipStreamEndCapture(stream, &graph));
    OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
    for (int n = 0; n < 2; n++) OK(hipGraphLaunch(executable, stream));
    BLAS(hipblasSscal(handle, 1, result, x + 1, 1));
    BLAS(hipblasSnrm2(handle, 1, x + 2, 1, x));
    OK(hipStreamSynchronize(stream));
    EXPECT((download(x, 3) == std::vector<float>{12, 6 * (6 * 6 + 12 * 12), 12}));
}

int main() {
    BLAS(hipblasCreate(&handle));
    all_routines<float>();
    all_routines<double>();
    float one = 1;
    hipblasStatus_t status = hipblasSscal(handle, 11, &one, upload(std::vector<float>(10)), 1);
    EXPECT(status == HIPBLAS_STATUS_INVALID_VALUE && strstr(hipblasStatusToString(status), "x needs 44 bytes"));
    in_a_stream();
    BLAS(hipblasDestroy(handle));
}
