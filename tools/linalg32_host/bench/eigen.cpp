// Eigen on the virtual board's core. Built with -DSIZE=n for fixed-size types, or -DSIZE=Dynamic.
// Reads "in": n, then a, c, sym, spd and y, row-major. Writes "out": for each operation in turn,
// its cycles and its results, row-major. eigen.py is the other side.
#define EIGEN_NO_IO
#define EIGEN_NO_DEBUG
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Dense>

extern "C" {
#include "hardware.h"
}

using namespace Eigen;
using Square = Matrix<float, SIZE, SIZE>;
using Column = Matrix<float, SIZE, 1>;

static int input, output;
static uint32_t clock_cost;

// Keeps the compiler from moving work on `value` across a reading of the clock.
template <typename T>
static void pin(const T &value) {
    asm volatile("" : : "r"(&value) : "memory");
}

static uint32_t now() {
    uint32_t cycles;
    HW(HW_CYCLES, &cycles, 0, 0);
    return cycles;
}

template <typename T>
static void receive(T &values) {
    for (Index i = 0; i < values.rows(); i++) {
        for (Index j = 0; j < values.cols(); j++) HW(HW_READ, input, &values(i, j), 4);
    }
}

template <typename T>
static void send(const T &expression) {
    MatrixXf values = expression.transpose();
    HW(HW_WRITE, output, values.data(), 4 * values.size());
}

template <typename Work, typename Report>
__attribute__((noinline)) static void measure(const Work &work, const Report &report) {
    uint32_t start = now();
    auto result = work();
    pin(result);
    uint32_t cycles = now() - start - clock_cost;
    HW(HW_WRITE, output, &cycles, 4);
    report(result);
}

extern "C" int board_main() {
    HW(HW_MOUNT, 0, 0, 0);
    input = HW(HW_OPEN, "in", HW_READABLE, 0);
    output = HW(HW_OPEN, "out", HW_WRITABLE | HW_CREATE, 0);
    int32_t n;
    HW(HW_READ, input, &n, 4);
    Square a(n, n), c(n, n), sym(n, n), spd(n, n), out(n, n);
    Column y(n), x(n);
    receive(a), receive(c), receive(sym), receive(spd), receive(y);
    pin(out), pin(x);
    uint32_t start = now();
    clock_cost = now() - start;

    constexpr int vectors = ComputeFullU | ComputeFullV;
    auto send_svd = [](auto &s) {
        send(s.matrixU()), send(s.singularValues()), send(s.matrixV().transpose());
    };
    measure([&] { return JacobiSVD<Square>(a, vectors); }, send_svd);
    if constexpr (SIZE == Dynamic) measure([&] { return BDCSVD<MatrixXf>(a, vectors); }, send_svd);
    measure([&] { return SelfAdjointEigenSolver<Square>(sym); },
            [](auto &s) { send(s.eigenvalues()), send(s.eigenvectors()); });
    measure([&] { return &(x = a.partialPivLu().solve(y)); }, [](auto x) { send(*x); });
    measure([&] { return LLT<Square>(spd); }, [](auto &s) { send(MatrixXf(s.matrixL())); });
    measure(
        [&] {
            HouseholderQR<Square> qr(a);
            out = qr.householderQ();
            return qr;
        },
        [&](auto &s) { send(out), send(MatrixXf(s.matrixQR().template triangularView<Upper>())); });
    measure([&] { return &(out.noalias() = a * c); }, [](auto product) { send(*product); });
    HW(HW_CLOSE, output, 0, 0);
    return HW(HW_POWER_OFF, 0, 0, 0);
}

// The cheapest possible heap, so that allocation does not count against Eigen.
extern "C" {
void abort() {
    for (;;) HW(HW_POWER_OFF, 1, 0, 0);
}

void *malloc(size_t bytes) {
    alignas(16) static char pool[16 << 20];
    static size_t used;
    void *block = pool + used;
    used += (bytes + 15) & ~15;
    if (used > sizeof pool) abort();
    return block;
}

void free(void *) {}
}

void *operator new(size_t bytes) { return malloc(bytes); }
void *operator new[](size_t bytes) { return malloc(bytes); }
void operator delete(void *) noexcept {}
void operator delete[](void *) noexcept {}
void operator delete(void *, size_t) noexcept {}
void operator delete[](void *, size_t) noexcept {}
