// Least squares, from sums that can be added up in any number of parts.
#pragma once

#include <span>
#include <vector>

namespace carcsim {

class Regression {
 public:
  struct Input {
    size_t index;
    double value;
  };
  // What is believed of a coefficient beforehand.
  struct Prior {
    double expected = 0, spread = 1;
    bool is_optional = false;  // Then it stays as expected unless the samples clearly say otherwise.
  };

  explicit Regression(size_t inputs) : products_(inputs * (inputs + 1) / 2), outputs_(inputs) {}

  // `inputs` are in order, and those left out are 0.
  void Add(std::span<const Input> inputs, double output, double weight = 1);
  void operator+=(const Regression& other);
  int samples() const { return samples_; }
  double MeanSquareOutput() const { return (squares_ + 1) / (samples_ + 1); }

  // The coefficients, if an output of weight 1 has so much variance from noise.
  std::vector<double> Solve(std::span<const Prior> priors, double noise) const;

 private:
  static size_t Slot(size_t larger, size_t smaller) { return larger * (larger + 1) / 2 + smaller; }
  double Product(size_t a, size_t b) const { return products_[a > b ? Slot(a, b) : Slot(b, a)]; }

  std::vector<double> products_, outputs_;  // Sums of an input times another, and times the output.
  double squares_ = 0;
  int samples_ = 0;
};

}  // namespace carcsim
