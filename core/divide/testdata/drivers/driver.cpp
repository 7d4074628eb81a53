// Divides with the C or C++ library that a -DPEER_… flag chooses. Like every driver here it takes FORMAT IN OUT,
// reads raw a, b, c, d from IN, writes raw re, im to OUT, and prints the library's version.
#include <array>
#include <complex>
#include <fstream>
#include <iostream>
#include <string>

template <class T> using Parts = std::array<T, 2>;

template <class Complex, class T> Parts<T> byOperator(T a, T b, T c, T d) {
  Complex quotient = Complex(a, b) / Complex(c, d);
  return {quotient.real(), quotient.imag()};
}

std::string dotted(int major, int minor, int patch) {
  return std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(patch);
}

#if defined(PEER_COMPILER)
template <class T> Parts<T> divide(T a, T b, T c, T d) { return byOperator<std::complex<T>>(a, b, c, d); }
std::string version() { return PEER_COMPILER; }

#elif defined(PEER_LAPACK)
extern "C" {
void sladiv_(float *, float *, float *, float *, float *, float *);
void dladiv_(double *, double *, double *, double *, double *, double *);
void ilaver_(int *, int *, int *);
}
template <class T> Parts<T> divide(T a, T b, T c, T d) {
  T re, im;
  if constexpr (sizeof(T) == 4) {
    sladiv_(&a, &b, &c, &d, &re, &im);
  } else {
    dladiv_(&a, &b, &c, &d, &re, &im);
  }
  return {re, im};
}
std::string version() {
  int major, minor, patch;
  ilaver_(&major, &minor, &patch);
  return dotted(major, minor, patch);
}

#elif defined(PEER_KOKKOS)
#include <Kokkos_Complex.hpp>
template <class T> Parts<T> divide(T a, T b, T c, T d) { return byOperator<Kokkos::complex<T>>(a, b, c, d); }
std::string version() { return dotted(KOKKOS_VERSION / 10000, KOKKOS_VERSION / 100 % 100, KOKKOS_VERSION % 100); }

#elif defined(PEER_THRUST)
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#include <thrust/complex.h>
template <class T> Parts<T> divide(T a, T b, T c, T d) { return byOperator<thrust::complex<T>>(a, b, c, d); }
std::string version() { return dotted(THRUST_MAJOR_VERSION, THRUST_MINOR_VERSION, THRUST_SUBMINOR_VERSION); }

#elif defined(PEER_LIBCUDACXX)
#include <cuda/std/complex>
template <class T> Parts<T> divide(T a, T b, T c, T d) { return byOperator<cuda::std::complex<T>>(a, b, c, d); }
std::string version() { return dotted(CCCL_MAJOR_VERSION, CCCL_MINOR_VERSION, CCCL_PATCH_VERSION); }

#elif defined(PEER_CUCOMPLEX)
#include <cuComplex.h>
#include <cuda.h>
template <class T> Parts<T> divide(T a, T b, T c, T d) {
  if constexpr (sizeof(T) == 4) {
    cuFloatComplex quotient = cuCdivf({a, b}, {c, d});
    return {quotient.x, quotient.y};
  } else {
    cuDoubleComplex quotient = cuCdiv({a, b}, {c, d});
    return {quotient.x, quotient.y};
  }
}
std::string version() { return std::to_string(CUDA_VERSION / 1000) + "." + std::to_string(CUDA_VERSION / 10 % 100); }

#elif defined(PEER_CUTLASS)
#include <cutlass/complex.h>
#include <cutlass/version.h>
template <class T> Parts<T> divide(T a, T b, T c, T d) { return byOperator<cutlass::complex<T>>(a, b, c, d); }
std::string version() { return dotted(CUTLASS_MAJOR, CUTLASS_MINOR, CUTLASS_PATCH); }

#elif defined(PEER_EIGEN)
#include <Eigen/Core>
template <class T> Parts<T> divide(T a, T b, T c, T d) {
  // Whole vectors only: Eigen hands a leftover element to the compiler's own division.
  using Vector = Eigen::Array<std::complex<T>, 8, 1>;
  Vector dividends = Vector::Constant({a, b}), divisors = Vector::Constant({c, d});
  Vector quotients = dividends / divisors;
  return {quotients[0].real(), quotients[0].imag()};
}
std::string version() {
#ifdef EIGEN_PATCH_VERSION
  return dotted(EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION, EIGEN_PATCH_VERSION);
#else
  return dotted(EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION);
#endif
}
#endif

template <class T> void divideAll(std::istream &in, std::ostream &out) {
  T operands[4];
  while (in.read(reinterpret_cast<char *>(operands), sizeof operands)) {
    Parts<T> quotient = divide(operands[0], operands[1], operands[2], operands[3]);
    out.write(reinterpret_cast<char *>(quotient.data()), sizeof quotient);
  }
}

int main(int, char **arguments) {
  std::ifstream in(arguments[2], std::ios::binary);
  std::ofstream out(arguments[3], std::ios::binary);
  if (std::string(arguments[1]) == "f32") {
    divideAll<float>(in, out);
  } else {
    divideAll<double>(in, out);
  }
  std::cout << version() << "\n";
}
