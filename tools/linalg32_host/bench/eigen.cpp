// Eigen on the virtual board's core. Built with -DSIZE=n for fixed-size types, or -DSIZE=Dynamic.
// Reads "in": n, then a, c, sym, spd and y, row-major. Writes "out": for each operation in turn,
// its cycles and its results, row-major. eigen.py is the other side.
#define EIGEN_NO_IO
#define EIGEN_NO_DEBUG
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Dense>

using namespace Eigen;
using Square = Matrix<float, SIZE, SIZE>;
using Column = Matrix<float, SIZE, 1>;

#include "bare_metal.h"

static uint32_t clock_cost;

template <typename Work, typename Report>
__attribute__((noinline)) static void measure(const Work &work, const Report &report) {
    uint32_t start = now();
    auto result = work();
    pin(result);
    uint32_t cycles = now() - start - clock_cost;
    HW(HW_WRITE, output, &cycles, 4);
    report(result);
}

// EigenSolver makes its complex vectors of length 1 only when asked, so that is part of the work.
static auto with_vectors(const Square &a) {
    using Solver = EigenSolver<Square>;
    struct Result {
        Solver::EigenvalueType values;
        Solver::EigenvectorsType vectors;
    };
    Solver solver(a);
    return Result{solver.eigenvalues(), solver.eigenvectors()};
}

extern "C" int board_main() {
    open_files();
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
    measure([&] { return with_vectors(a); },
            [](auto &s) {
                send(s.values.real()), send(s.values.imag());
                send(s.vectors.real()), send(s.vectors.imag());
            });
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
