#ifndef CUDA_MIGRATE_CXX_SOURCEUNIT_H
#define CUDA_MIGRATE_CXX_SOURCEUNIT_H

#include "checks/catalog/Catalog.h"
#include "checks/cxx/SourceIndex.h"
#include "checks/cxx/sema/Syntax.h"

namespace cudamigrate::cxx {

class Contexts;
class OwnNames;
class TranslationUnit;
enum class VendorSwitches : std::uint8_t;

/// A place where a file refers to a toolkit name that changed, and not to a
/// name of the project's own.
struct Use {
  catalog::Symbol Symbol;
  TokenIndex Name = NoToken;
  /// Name with its qualifiers: `::cub::Max`. For a field, Name alone.
  TokenRange Spelling;
  /// The name is made by token pasting, or is a macro argument that becomes a
  /// member name. Name is then the macro's use or that argument.
  bool ThroughMacro = false;
  /// What could not be established, if the name may yet be the project's own.
  std::string Doubt;
  /// The doubt comes from a guess, so it may not be a reason to keep silent.
  bool IsDoubtGuessed = false;
  /// If it is called: the arguments, after macro expansion. One that a macro's
  /// body supplies is empty.
  std::optional<ArgumentList> Call;
  /// A unit in which this use is compiled.
  const TranslationUnit *Context = nullptr;
};

/// One source file as it is compiled, within its project. Cheap to construct;
/// each answer is worked out on first use. Not for sharing between threads.
class SourceUnit {
public:
  SourceUnit(SourceIndex &Index, const SourceFile &File);
  SourceUnit(SourceIndex &Index, const SourceFile &File,
             VendorSwitches Vendors);
  /// Another file, in which switches count as they do in \p Asking.
  SourceUnit(const SourceUnit &Asking, const SourceFile &File);
  ~SourceUnit();

  SourceIndex &index() const;
  const Options &options() const;
  const SourceFile &file() const;
  const TokenStream &tokens() const;

  /// The trace, if it asks about the line of \p At; otherwise null.
  Trace *traceOf(TokenIndex At) const {
    return options().traceOf(file(), tokens()[At].Range);
  }

  /// Whether some build with the toolkit of --to can compile \p At.
  bool isLive(TokenIndex At) const;
  bool isLiveUnder(Release Toolkit, TokenIndex At) const;
  /// As isLiveUnder(), by the file's own directives alone, which is far
  /// quicker.
  bool seemsLiveUnder(Release Toolkit, unsigned Offset) const;
  /// The values of __CUDA_ARCH__ / 10 for which \p At is live under --to.
  std::vector<unsigned> liveArchitectures(TokenIndex At) const;

  /// The units that compile this file under --to.
  Contexts &contexts() const { return contextsUnder(options().To); }
  Contexts &contextsUnder(Release Toolkit) const;
  /// What the project declares in one of those units.
  OwnNames &ownNames(const TranslationUnit &Context) const;
  /// Why \p At, which is live, may never be compiled after all; or empty.
  std::string doubtAbout(TokenIndex At) const;
  /// That doubt, if it comes from a guess about a condition; otherwise empty.
  std::string guessedDoubtAbout(TokenIndex At) const;

  /// The uses that are live under --to, in order.
  ArrayRef<Use> uses() const;
  /// Likewise, of the names outside classes that cuDNN and TensorRT have lost.
  ArrayRef<Use> libraryUses() const;

  /// Whether some unit compiles this file as C.
  bool mayBeC() const;
  /// Whether every unit that compiles this file is a CUDA one, so that nvcc
  /// includes cuda_runtime.h by itself.
  bool isAlwaysCuda() const;
  /// Cxx if the C++ overloads of cuda_runtime.h are visible in every unit.
  catalog::ApiLanguage apiLanguage() const;
  /// Whether this file or a project header that it includes has a live
  /// #include of the toolkit header \p Name, or of one that brings it in.
  bool includes(StringRef Name) const;
  /// This file and the project headers that it includes under --to.
  ArrayRef<const SourceFile *> includedFiles() const;
  /// The includes of those files that lead outside the project.
  ArrayRef<ExternalInclude> externalIncludes() const;

private:
  struct State;
  std::unique_ptr<State> Known;
};

} // namespace cudamigrate::cxx

#endif
