#include "engine/compute/formulas/energy.h"
#include "tests/reference/reference.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <functional>
#include <limits>

namespace daub::reference {
namespace {

using Vector = std::complex<double>;
using Duals = std::vector<Vector>;

void forEachPixel(Size size, const std::function<void(int, int)>& visit) {
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            visit(x, y);
        }
    }
}

double length(Vector v) {
    return std::sqrt(std::norm(v));
}

Vector gradient(const Grid& u, int x, int y, int label) {
    return {x + 1 < u.size().width ? u(x + 1, y, label) - u(x, y, label) : 0,
            y + 1 < u.size().height ? u(x, y + 1, label) - u(x, y, label) : 0};
}

/// Minus the transpose of the gradient, built by scattering each of the gradient's entries.
Grid divergence(const Variables& variables) {
    Grid result(variables.u.size(), variables.u.count());
    for (int label = 0; label < result.count(); ++label) {
        forEachPixel(result.size(), [&](int x, int y) {
            if (x + 1 < result.size().width) {
                result(x, y, label) += variables.dualX(x, y, label);
                result(x + 1, y, label) -= variables.dualX(x, y, label);
            }
            if (y + 1 < result.size().height) {
                result(x, y, label) += variables.dualY(x, y, label);
                result(x, y + 1, label) -= variables.dualY(x, y, label);
            }
        });
    }
    return result;
}

void projectOntoSimplex(std::vector<double>& values) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted, std::greater{});
    double sum = 0;
    double shift = 0;
    for (std::size_t k = 0; k < sorted.size(); ++k) {
        sum += sorted[k];
        if (const double candidate = (sum - 1) / static_cast<double>(k + 1); sorted[k] > candidate) {
            shift = candidate;
        }
    }
    for (double& value : values) {
        value = std::max(value - shift, 0.0);
    }
}

/// How many times too long the duals are for a weight of 1.
double stretch(const Duals& duals, Relaxation relaxation) {
    double longest = 0;
    double squares = 0;
    for (const Vector a : duals) {
        squares += std::norm(a);
        longest = std::max(longest, relaxation == Relaxation::Zach ? 2 * length(a) : 0);
        for (std::size_t b = 0; relaxation == Relaxation::Chambolle && b < duals.size(); ++b) {
            longest = std::max(longest, length(a - duals[b]));
        }
    }
    return relaxation == Relaxation::Lellmann ? std::sqrt(2 * squares) : longest;
}

/// At most 32 of Dykstra's sweeps, which may end slightly outside the set.
void projectOntoPairs(Duals& duals, double weight) {
    const std::size_t count = duals.size();
    std::vector<std::pair<Vector, Vector>> increments(count * count);
    double moved = 1;
    for (int sweep = 0; sweep < 32 && moved > 1e-18; ++sweep) {
        moved = 0;
        for (std::size_t a = 0; a < count; ++a) {
            for (std::size_t b = a + 1; b < count; ++b) {
                auto& [forA, forB] = increments[a * count + b];
                const Vector first = duals[a] + forA;
                const Vector second = duals[b] + forB;
                const Vector middle = (first + second) / 2.0;
                const Vector half = (first - middle) / std::max(1.0, length(first - second) / weight);
                moved += std::norm(middle + half - duals[a]);
                duals[a] = middle + half;
                duals[b] = middle - half;
                forA = first - duals[a];
                forB = second - duals[b];
            }
        }
    }
}

void projectDuals(Duals& duals, double weight, Relaxation relaxation) {
    if (relaxation == Relaxation::Chambolle) {
        projectOntoPairs(duals, weight);
    }
    const double joint = stretch(duals, relaxation);
    for (Vector& dual : duals) {
        dual /= std::max(1.0, (relaxation == Relaxation::Zach ? 2 * length(dual) : joint) / weight);
    }
}

Duals dualsAt(const Variables& variables, int x, int y) {
    Duals duals(variables.u.count());
    for (int label = 0; label < variables.u.count(); ++label) {
        duals[label] = {variables.dualX(x, y, label), variables.dualY(x, y, label)};
    }
    return duals;
}

} // namespace

void iterate(const Potts& problem, double tau, int iterations, Variables& variables) {
    const int labels = problem.cost.count();
    Grid& u = variables.u;
    Grid relaxed = u;
    std::vector<double> values(labels);
    for (int iteration = 0; iteration < iterations; ++iteration) {
        const Grid div = divergence(variables);
        forEachPixel(u.size(), [&](int x, int y) {
            for (int label = 0; label < labels; ++label) {
                values[label] = u(x, y, label) + tau * (div(x, y, label) - problem.cost(x, y, label));
            }
            projectOntoSimplex(values);
            for (int label = 0; label < labels; ++label) {
                relaxed(x, y, label) = 2 * values[label] - u(x, y, label);
                u(x, y, label) = values[label];
            }
        });
        forEachPixel(u.size(), [&](int x, int y) {
            Duals duals = dualsAt(variables, x, y);
            for (int label = 0; label < labels; ++label) {
                duals[label] += gradient(relaxed, x, y, label) / (8 * tau);
            }
            projectDuals(duals, problem.weight(x, y), problem.relaxation);
            for (int label = 0; label < labels; ++label) {
                variables.dualX(x, y, label) = duals[label].real();
                variables.dualY(x, y, label) = duals[label].imag();
            }
        });
    }
}

double dualExcess(const Potts& problem, const Variables& variables) {
    double excess = 0;
    forEachPixel(problem.cost.size(), [&](int x, int y) {
        excess = std::max(excess,
                          stretch(dualsAt(variables, x, y), problem.relaxation) / problem.weight(x, y) - 1);
    });
    return excess;
}

double primalEnergy(const Potts& problem, const Variables& variables) {
    double energy = 0;
    forEachPixel(problem.cost.size(), [&](int x, int y) {
        double lengths = 0;
        double squares = 0;
        for (int label = 0; label < problem.cost.count(); ++label) {
            energy += problem.cost(x, y, label) * variables.u(x, y, label);
            lengths += length(gradient(variables.u, x, y, label));
            squares += std::norm(gradient(variables.u, x, y, label));
        }
        energy += problem.weight(x, y) *
                  (problem.relaxation == Relaxation::Zach ? lengths / 2 : std::sqrt(squares / 2));
    });
    return energy;
}

double dualEnergy(const Potts& problem, const Variables& variables) {
    const Grid div = divergence(variables);
    double energy = 0;
    forEachPixel(problem.cost.size(), [&](int x, int y) {
        double least = std::numeric_limits<double>::infinity();
        for (int label = 0; label < problem.cost.count(); ++label) {
            least = std::min(least, problem.cost(x, y, label) - div(x, y, label));
        }
        energy += least;
    });
    return energy;
}

} // namespace daub::reference
