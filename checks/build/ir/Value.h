#ifndef CUDA_MIGRATE_BUILD_IR_VALUE_H
#define CUDA_MIGRATE_BUILD_IR_VALUE_H

#include "checks/build/ir/Command.h"
#include "checks/core/Limits.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include <optional>

namespace cudamigrate::build {

struct Node;
class Nest;
class Value;

/// Stands for an unknown piece in Value::text().
inline constexpr char UnknownByte = '\x01';
inline constexpr StringLiteral Blanks = " \t\r\n";

struct Piece {
  enum Kind : std::uint8_t {
    Text,
    Number, ///< Text that adds instead of joining. Also 0 and 1 for truth.
    Unset,  ///< A variable that is known to have no value.
    Break,  ///< Ends a word.
    // The next three are unknown, and Spelling names what they stand for.
    Unknown,
    Missing, ///< A variable that only the user can have set.
    Given,   ///< The same, where it is known to be set and not empty.
    Item,    ///< An element of a list: Nested is its value, then any key.
    Choice,  ///< One of Nested.
    Deferred ///< Code, to be evaluated on each use.
  };

  Kind Is = Text;
  Traits Marks = 0; ///< They apply to Nested too.
  unsigned NestedWeight = 0;
  /// Part of a SourceFile, or of a lastingText().
  StringRef Spelling;
  Origin From;
  llvm::IntrusiveRefCntPtr<const Nest> Nested;
  const Node *Code = nullptr;

  bool isText() const { return Is <= Number; }
  bool isUnknown() const { return Is >= Unknown && Is <= Given; }
  bool isEmpty() const { return Is == Unset || (isText() && Spelling.empty()); }
  Value nested(size_t Index) const;
  Piece slice(size_t Begin, size_t End) const;
  /// Leaves Marks out.
  bool sameAs(const Piece &Other) const;
};

/// A string or a list whose pieces remember where they were spelled. Parts may
/// be unknown, or one of several, so one value describes every run of a build.
class Value {
public:
  Value() = default;
  // Most values are one piece, for which a vector's general way is slow.
  Value(const Value &Other) {
    if (Other.Pieces.size() == 1)
      Pieces.push_back(Other.Pieces[0]);
    else if (!Other.Pieces.empty())
      Pieces.append(Other.Pieces);
  }
  /// Unless it is noexcept, a growing vector copies its values.
  Value(Value &&Other) noexcept {
    if (Other.Pieces.size() == 1)
      Pieces.push_back(Other.Pieces.pop_back_val());
    else if (!Other.Pieces.empty())
      Pieces = std::move(Other.Pieces);
  }
  Value &operator=(const Value &) = default;
  Value &operator=(Value &&) noexcept = default;
  ~Value() = default;
  explicit Value(Piece Only) { Pieces.emplace_back(std::move(Only)); }
  explicit Value(ArrayRef<Piece> Some) : Pieces(Some) {}

  static Value of(const Twine &Text, Origin From = {});
  static Value spelled(const SourceFile &File, ByteRange Range);
  static Value number(std::int64_t Number, Origin From = {});
  static Value truth(bool Holds);
  static Value special(Piece::Kind Is, StringRef Name = "");
  static Value unknown(StringRef Name = "") {
    return special(Piece::Unknown, Name);
  }
  static Value item(Value Element, std::optional<Value> Key = std::nullopt);
  static Value list(ArrayRef<Value> Elements);
  /// One of \p Options, with what they share at either end factored out.
  static Value choice(ArrayRef<Value> Options);

  Value &operator+=(const Value &Tail);
  Value &operator+=(Value &&Tail);
  friend Value operator+(Value Head, const Value &Tail) {
    Head += Tail;
    return Head;
  }
  bool sameAs(const Value &Other) const;

  bool has(Piece::Kind Is) const;
  bool is(Piece::Kind Is) const {
    return Pieces.size() == 1 && Pieces[0].Is == Is;
  }
  bool isEmpty() const;
  /// Whether it is plain text throughout.
  bool isKnown() const;
  /// Whether it holds code that is still to be evaluated.
  bool isDeferred() const;
  std::optional<std::int64_t> integer() const;
  /// One UnknownByte for each piece that is not text.
  std::string text() const;
  /// As text(), with "${NAME}" for what is unknown.
  std::string describe() const;
  Origin origin() const;
  /// Offsets are those of text().
  Value slice(size_t Begin, size_t End = StringRef::npos) const;
  Value trimmed(StringRef Bytes = Blanks) const;

  /// Of all pieces together, those of list elements left out.
  Traits marks() const;
  Traits allMarks() const;
  Value marked(Traits More) const & { return Value(*this).marked(More); }
  Value marked(Traits More) &&;
  /// Marks only the part in which it differs from \p Before.
  void markSince(const Value &Before, Traits More);
  /// A measure of its size, by which evaluation is bounded.
  size_t weight() const {
    size_t Sum = 0;
    for (const Piece &Each : Pieces)
      Sum +=
          1 + Each.NestedWeight + Each.Spelling.size() / limits::BytesPerPiece;
    return Sum;
  }

  /// How many alternatives() it has. The count saturates.
  unsigned countAlternatives() const;
  /// The values without a choice that it can be; nothing if over \p Limit.
  std::optional<std::vector<Value>> alternatives(size_t Limit) const;
  /// Its list items, and its text cut at breaks and at \p Separators. Takes
  /// every side of each choice in turn, marking what it finds there Switched.
  std::vector<Value> elements(StringRef Separators = "") const;
  /// Shows each of elements() to \p Visit, but an item still as an item.
  void forEachField(StringRef Separators,
                    function_ref<void(Value &&)> Visit) const;
  /// Applies \p Change to each piece that is not a choice.
  Value map(function_ref<Value(const Piece &)> Change) const;
  /// Applies \p Change to each side if it is one choice, otherwise to itself.
  Value mapOptions(function_ref<Value(const Value &)> Change) const;

  SmallVector<Piece, 1> Pieces;
};

/// The values within a piece, which all its copies share, and what is often
/// asked about them.
class Nest : public llvm::ThreadSafeRefCountedBase<Nest>,
             public SmallVector<Value, 2> {
public:
  Traits AllMarks = 0;
  bool IsDeferred = false;
  unsigned Alternatives = 0;
};

Value join(ArrayRef<Value> Elements, const Value &Separator);

/// Adds the elements of \p Words to \p To, those of nested lists too.
void addWords(Command &To, const Value &Words, StringRef Key,
              StringRef Separators, Traits Marks);

} // namespace cudamigrate::build

#endif
