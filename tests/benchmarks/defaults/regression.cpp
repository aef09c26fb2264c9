#include "tests/benchmarks/defaults/regression.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <ranges>

namespace carcsim {

void Regression::Add(std::span<const Input> inputs, double output, double weight) {
  ++samples_;
  squares_ += weight * output * output;
  for (size_t count = 0; const auto& [index, value] : inputs) {
    outputs_[index] += weight * value * output;
    for (const Input& other : inputs.first(++count))
      products_[Slot(index, other.index)] += weight * value * other.value;
  }
}

void Regression::operator+=(const Regression& other) {
  samples_ += other.samples_;
  squares_ += other.squares_;
  std::ranges::transform(products_, other.products_, products_.begin(), std::plus());
  std::ranges::transform(outputs_, other.outputs_, outputs_.begin(), std::plus());
}

// Ridge regression with forward selection: Cholesky's method, which next takes the input that explains the most.
std::vector<double> Regression::Solve(std::span<const Prior> priors, double noise) const {
  constexpr double kClearly = 3.3;  // Standard errors. One useless input in a thousand passes.
  const size_t inputs = outputs_.size();

  // Of each input, apart from those taken: its sum of squares, and its sum of products with the output.
  std::vector<double> squares(inputs), outputs = outputs_, coefficients(inputs);
  for (size_t a = 0; a < inputs; ++a) {
    squares[a] = Product(a, a) + noise / std::pow(priors[a].spread, 2);
    for (size_t b = 0; b < inputs; ++b) outputs[a] -= Product(a, b) * priors[b].expected;
  }

  struct Taken {
    size_t input;
    double root, output;
    std::vector<double> column;  // Of the triangular factor.
  };
  std::vector<Taken> taken;
  std::vector<size_t> left(inputs);
  std::iota(left.begin(), left.end(), 0);
  const auto explained = [&](size_t a) {
    return priors[a].is_optional ? outputs[a] * outputs[a] / squares[a] : std::numeric_limits<double>::infinity();
  };
  while (!left.empty()) {
    const size_t best = std::ranges::max(left, {}, explained);
    if (explained(best) < kClearly * kClearly * noise) break;
    std::erase(left, best);
    const double root = std::sqrt(squares[best]);
    Taken next = {best, root, outputs[best] / root, std::vector<double>(inputs)};
    for (const size_t a : left) {
      double product = Product(a, best);
      for (const Taken& earlier : taken) product -= earlier.column[a] * earlier.column[best];
      next.column[a] = product / root;
      squares[a] -= next.column[a] * next.column[a];
      outputs[a] -= next.column[a] * next.output;
    }
    taken.push_back(std::move(next));
  }

  for (const Taken& step : std::views::reverse(taken)) {
    const double later = std::inner_product(coefficients.begin(), coefficients.end(), step.column.begin(), 0.0);
    coefficients[step.input] = (step.output - later) / step.root;
  }
  for (size_t a = 0; a < inputs; ++a) coefficients[a] += priors[a].expected;
  return coefficients;
}

}  // namespace carcsim
