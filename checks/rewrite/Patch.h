#ifndef CUDA_MIGRATE_REWRITE_PATCH_H
#define CUDA_MIGRATE_REWRITE_PATCH_H

#include "checks/core/Finding.h"
#include "checks/cxx/SourceUnit.h"
#include "checks/cxx/sema/Syntax.h"

namespace cudamigrate::rewrite {

namespace tok = cxx::tok;
using cxx::ArgumentList;
using cxx::NoToken;
using cxx::SourceUnit;
using cxx::TokenIndex;
using cxx::TokenRange;
using cxx::TokenStream;
using cxx::Use;

/// A fix, or why there is none and what to do by hand.
using Outcome = Expected<Fix>;
Error byHand(const Twine &Reason);
/// Makes \p Result unsafe. \p Doubt is the one thing that may differ.
void markForReview(Fix &Result, const Twine &Doubt);
/// Gives \p Found its Repair or its ByHand.
void settle(Outcome Result, Finding &Found);

/// One argument of a rewritten list.
struct Argument {
  /// The old argument, counted from 0, whose place this one takes.
  std::optional<unsigned> Old;
  std::string Text; ///< Empty to keep the old argument as it is.
};

/// Reads "$2" as the second old argument, and anything else as new text.
Argument parseArgument(StringRef Pattern);

/// The edits of one fix while they are gathered. "\n" in any text stands for
/// the file's line ending.
class Patch {
public:
  /// \p Site is the token that the fix is about.
  Patch(const SourceUnit &Unit, TokenIndex Site, StringRef Library = "runtime")
      : Unit(Unit), Tokens(Unit.tokens()), Site(Site), Library(Library) {}
  Patch(const SourceUnit &Unit, const Use &Used)
      : Unit(Unit), Tokens(Unit.tokens()), Site(Used.Name),
        Library(Used.Symbol.Library), ToolkitName(Used.Symbol.Name) {
    retire(Used.Symbol);
  }

  const SourceUnit &unit() const { return Unit; }
  TokenIndex site() const { return Site; }
  StringRef library() const { return Library; }
  /// The name that is used at the site; none if the patch was not told.
  ArrayRef<StringRef> toolkitName() const {
    return {&ToolkitName, ToolkitName.empty() ? 0U : 1U};
  }

  void add(Edit Change);
  /// Adds \p Change unless it is there already. An error refuses the fix.
  void addOnce(Expected<Edit> Change);
  /// Takes over what \p Other, which may be for another file, has gathered.
  void absorb(const Patch &Other);
  void replace(ByteRange Range, const Twine &Text);
  void replace(TokenRange Range, const Twine &Text);
  void insert(unsigned Offset, const Twine &Text);
  /// Replaces a name, and keeps the lines that are aligned with the first
  /// argument of its call aligned.
  void rename(TokenRange Name, StringRef NewName);
  /// Gives \p List new arguments, keeping its layout and comments. The old
  /// ones that stay keep their order.
  void reshape(const ArgumentList &List, ArrayRef<Argument> New);
  /// Deletes \p Range, and its lines if it has them to itself.
  void removeCode(TokenRange Range);

  /// As markForReview(). The first doubt is the one that is told.
  void review(const Twine &Doubt);
  /// Asks for a review if a macro turns \p Changed into a string or a name.
  void reviewIfQuoted(TokenIndex Changed);
  /// Says that the fixed code no longer relies on \p Name as it did.
  void retire(const catalog::Symbol &Name);
  /// Makes finish() fail with \p Reason.
  void refuse(Error Reason);

  /// Makes one edit of all so far, which must be in this file.
  void joinAll();
  /// The text of \p Range with the edits inside it applied. Takes them out.
  std::string takeEdited(ByteRange Range);
  /// The fix is safe only if it meets what Preconditions.h asks of every fix.
  Outcome finish(const Twine &Title);

private:
  ByteRange bytesOf(const ArgumentList &List, unsigned Index) const;
  void removeArgument(const ArgumentList &List, unsigned Index);
  void insertArgument(const ArgumentList &List, unsigned Index, StringRef Text);
  void joinTouching();

  const SourceUnit &Unit;
  const TokenStream &Tokens;
  TokenIndex Site;
  StringRef Library;
  StringRef ToolkitName;
  SmallVector<catalog::Symbol, 1> Retired;
  std::string ToReview;
  std::string Refusal;
  std::vector<StringRef> AbsorbedPaths;
  std::vector<Edit> Edits; ///< By path and range, then in order of arrival.
};

} // namespace cudamigrate::rewrite

#endif
