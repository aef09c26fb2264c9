#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace carcsim {

// A vector with its storage inside. Every capacity in the engine is one that no legal game can exceed.
template <typename T, int kCapacity>
class FixedList {
 public:
  FixedList() {}

  static constexpr int capacity() { return kCapacity; }
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }
  void resize(int size) { size_ = size; }
  void push_back(const T& item) { items_[size_++] = item; }
  // Without a branch; needs one spare place.
  void PushIf(bool wanted, const T& item) {
    items_[size_] = item;
    size_ += wanted;
  }
  void Erase(int index) {
    std::copy(begin() + index + 1, end(), begin() + index);
    --size_;
  }
  bool Contains(const T& item) const {
    for (const T& held : *this) {
      if (held == item) return true;
    }
    return false;
  }
  // Says whether the item was new.
  bool Insert(const T& item) {
    if (Contains(item)) return false;
    push_back(item);
    return true;
  }
  // Quicker than assignment when the list is far from full.
  void CopyUsed(const FixedList& other) {
    size_ = other.size_;
    std::memcpy(static_cast<void*>(items_.data()), other.items_.data(), size_ * sizeof(T));
  }

  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }
  T& back() { return items_[size_ - 1]; }
  const T& back() const { return items_[size_ - 1]; }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }

 private:
  int32_t size_ = 0;
  union {  // So that making a list constructs no items.
    std::array<T, kCapacity> items_;
  };
};

}  // namespace carcsim
