// Counts the programs of eigen.cpp. For each in turn, "in" has its constants and arguments, and
// "out" gets the cycles of all its steps and its first argument. ../eigen_programs.py is the other
// side.
#include "eigen.cpp"

#include "bare_metal.h"

static int32_t steps;

template <typename... T>
static void receive_all(T &...values) {
    (receive(values), ...);
}

template <typename Step, typename Result>
static void count(const Step &step, const Result &result) {
    uint32_t start = now();
    for (int i = 0; i < steps; i++) step(), pin(result);
    uint32_t cycles = now() - start;
    HW(HW_WRITE, output, &cycles, 4);
    send(result);
}

extern "C" int board_main() {
    open_files();
    HW(HW_READ, input, &steps, 4);
    {
        Tracker t;
        M<2> x;
        M<2, 2> P;
        M<1> z;
        receive_all(t.F, t.Q, t.H, t.R, x, P, z);
        count([&] { tracker(t, x, P, z); }, x);
    }
    {
        Navigation n;
        M<15> x;
        M<4> wxyz;
        M<15, 15> P;
        M<3> acceleration, rate, fix;
        receive_all(n.Q, n.H, n.R, n.gravity, x, wxyz, P, acceleration, rate, fix);
        Quaternionf q(wxyz[0], wxyz[1], wxyz[2], wxyz[3]);
        count([&] { navigation(n, x, q, P, acceleration, rate, fix); }, x);
    }
    {
        M<6, 3> anchors;
        M<3> position;
        M<6> ranges;
        receive_all(anchors, position, ranges);
        count([&] { ranging(anchors, position, ranges); }, position);
    }
    {
        M<6, 4> joints;
        M<6> angles;
        M<3> goal;
        receive_all(joints, angles, goal);
        count([&] { arm(joints, angles, goal); }, angles);
    }
    {
        M<3> normal;
        M<2> roughness;
        M<32, 3> points;
        receive_all(normal, roughness, points);
        count([&] { plane(normal, roughness, points); }, normal);
    }
    HW(HW_CLOSE, output, 0, 0);
    return HW(HW_POWER_OFF, 0, 0, 0);
}
