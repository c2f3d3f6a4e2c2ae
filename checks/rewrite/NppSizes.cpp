// A buffer size that NPP now writes as a size_t stays an int, since the code
// around it and some other functions of NPP still take one. Preconditions:
// - The size is declared an int. In C++ its type may also be unknown.
// - The function's name is spelled out.
// - No fake of the function lacks the `_Ctx` form that the helper calls.

#include "checks/rewrite/NppSizes.h"
#include "checks/cxx/sema/TypeGuess.h"
#include "checks/rewrite/Fakes.h"
#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/NppForms.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::rewrite {

namespace {
/// A parameter that went from `int *` to `size_t *`.
struct WidenedSize {
  Release Since;
  std::vector<std::string> OldParameters;
  unsigned Index = 0;
  /// Otherwise its type is not known, and may depend on the release.
  bool IsInt = true;
};
} // namespace

/// The size that \p Used may pass as an int, though --to takes it no longer.
static std::optional<WidenedSize> narrowSizeOf(const SourceUnit &Unit,
                                               const Use &Used) {
  StringRef Name = Used.Symbol.Name;
  for (Release Each : catalog::releases()) {
    std::vector<std::string> Old =
        nppParameters(Name, catalog::releaseBefore(Each));
    std::vector<std::string> New = nppParameters(Name, Each);
    if (Each > Unit.options().To || !Used.Call || Old.size() != New.size() ||
        Old.size() != Used.Call->Arguments.size())
      continue;
    for (unsigned Index = 0; Index < Old.size(); ++Index) {
      if (Old[Index] != "int *" || New[Index] != "size_t *")
        continue;
      cxx::TypeGuess Type =
          cxx::guessType(Unit.ownNames(*Used.Context), Unit.tokens(),
                         Used.Call->Arguments[Index]);
      bool IsInt = Type.has("int") || Type.has("Npp32s") || Type.has("int32_t");
      if (!Type.has("long") && !Type.has("size_t") &&
          (IsInt || Unit.options().From < Each))
        return WidenedSize{Each, std::move(Old), Index, IsInt};
    }
  }
  return std::nullopt;
}

bool passesNarrowSize(const SourceUnit &Unit, const Use &Used) {
  return narrowSizeOf(Unit, Used).has_value();
}

/// A function with the old parameters. A size depends on no stream.
static Helper narrowingWrapper(StringRef Name, StringRef Form,
                               const WidenedSize &Size) {
  SmallVector<std::string> Parameters, Arguments;
  for (auto [Index, Type] : llvm::enumerate(Size.OldParameters)) {
    bool IsSize = Index == Size.Index;
    std::string Word = IsSize ? "size" : "input" + std::to_string(Index + 1);
    Parameters.push_back(IsSize && !Size.IsInt
                             ? "Size *size"
                             : Type + (Type.back() == '*' ? "" : " ") + Word);
    Arguments.push_back(IsSize ? "size ? &wide : NULL" : Word);
  }
  Helper Wrapper{.Name =
                     (Name + (Size.IsInt ? "Compat" : "AnySizeCompat")).str(),
                 .When = "defined(NPP_VERSION) && " +
                         VersionTest::of("runtime", Size.Since).isNew(),
                 .Else = Name.str()};
  if (!Form.empty()) {
    Arguments.push_back((NppDefaultContext + "()").str());
    Wrapper.Needs = {NppDefaultContext};
  }
  if (!Size.IsInt)
    Wrapper.When += " && defined(__cplusplus)";
  StringRef Type = Size.IsInt ? "int" : "Size";
  Wrapper.Code =
      (Twine(Size.IsInt ? "" : "template <class Size>\n") +
       "static __inline NppStatus " + Wrapper.Name + "(" +
       llvm::join(Parameters, ", ") +
       ") {\n  size_t wide = 0;\n  NppStatus status = " +
       (Form.empty() ? Name : Form) + "(" + llvm::join(Arguments, ", ") +
       ");\n  if (" + (Size.IsInt ? "" : "sizeof *size < sizeof wide && ") +
       "wide > 0x7fffffff) return NPP_SIZE_ERROR;\n"
       "  if (status >= NPP_SUCCESS) *size = (" +
       Type +
       ")wide;\n"
       "  return status;\n}")
          .str();
  if (Size.IsInt)
    return Wrapper;
  // No type is deduced from an object that converts to a pointer.
  for (StringRef Each : {"int", "size_t"}) {
    Parameters[Size.Index] = (Each + " *size").str();
    Arguments.resize(Parameters.size());
    Arguments[Size.Index] = "size";
    Wrapper.Code +=
        ("\nstatic __inline NppStatus " + Wrapper.Name + "(" +
         llvm::join(Parameters, ", ") + ") {\n  return " + Wrapper.Name + "<" +
         Each + ">(" + llvm::join(Arguments, ", ") + ");\n}")
            .str();
  }
  return Wrapper;
}

Outcome keepNarrowSize(const SourceUnit &Unit, const Use &Used) {
  std::optional<WidenedSize> Size = narrowSizeOf(Unit, Used);
  if (!Size)
    return byHand("the arguments are not known to be those of the old form; "
                  "adapt them under a version guard");
  if (!Size->IsInt && (Unit.mayBeC() || Used.ThroughMacro))
    return byHand("the size became a size_t in CUDA " + Size->Since.str() +
                  ", and its type here is not known; if it is one by then, "
                  "fix again with '--from " +
                  Size->Since.str() + "'");
  if (Used.ThroughMacro)
    return byHand("a macro forms the name; choose the size's type by version, "
                  "and fix again");
  StringRef Name = Used.Symbol.Name, Form = nppContextForm(Unit, Name);
  Patch Edits(Unit, Used);
  if (!Form.empty())
    requireFakeOf(Edits, Name, Form);
  includeAllOfNpp(Edits);
  std::string Wrapper = useHelper(Edits, narrowingWrapper(Name, Form, *Size));
  Edits.rename({Used.Name, Used.Name + 1}, Wrapper);
  return Edits.finish("call '" + Wrapper + "', which gives " +
                      (Size->IsInt ? "an int" : "the size") +
                      " with each release");
}

} // namespace cudamigrate::rewrite
