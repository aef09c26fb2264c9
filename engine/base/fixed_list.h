// A vector with its storage inside. Every capacity in the engine is one that no legal game can exceed.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

namespace carcsim {

template <typename T, int kCapacity>
class FixedList {
 public:
  FixedList() {}

  static constexpr int capacity() { return kCapacity; }
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }
  // New items keep whatever was written there before.
  void resize(int size) {
    assert(size >= 0 && size <= kCapacity);
    size_ = size;
  }
  void push_back(const T& item) { (*this)[size_++] = item; }
  // Without a branch; needs one spare place.
  void PushIf(bool wanted, const T& item) {
    (*this)[size_] = item;
    size_ += wanted;
  }
  // For a loop that adds many items: the size stays in a register until it ends.
  class Appender {
   public:
    explicit Appender(FixedList& list) : list_(list), next_(list.end()) {}
    Appender(const Appender&) = delete;
    ~Appender() { list_.resize(static_cast<int>(next_ - list_.begin())); }
    void PushIf(bool wanted, const T& item) {
      assert(next_ < list_.begin() + kCapacity);
      *next_ = item;
      next_ += wanted;
    }
    // The first `count` of `items`, without a branch. It needs room for all of them, and returns their copies.
    template <size_t kSize>
    std::span<T, kSize> PushFirst(int count, const std::array<T, kSize>& items) {
      assert(next_ + kSize <= list_.begin() + kCapacity);
      std::memcpy(static_cast<void*>(next_), items.data(), sizeof(items));
      return std::span<T, kSize>(std::exchange(next_, next_ + count), kSize);
    }

   private:
    FixedList& list_;
    T* next_;
  };
  // Without a branch.
  template <typename Test>
  void KeepIf(Test test) {
    T* next = begin();
    for (const T& item : *this) {
      const bool is_kept = test(item);
      *next = item;
      next += is_kept;
    }
    resize(static_cast<int>(next - begin()));
  }
  void Erase(int index) {
    assert(index >= 0 && index < size_);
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

  // Any place up to the capacity, so that an item can be written before it is counted.
  T& operator[](int index) {
    assert(index >= 0 && index < kCapacity);
    return items_[index];
  }
  const T& operator[](int index) const {
    assert(index >= 0 && index < kCapacity);
    return items_[index];
  }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }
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
