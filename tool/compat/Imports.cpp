#include "tool/compat/Imports.h"
#include "checks/core/WholeNames.h"
#include "tool/compat/Format.h"
#include "tool/compat/Libraries.h"
#include "llvm/Object/COFF.h"
#include "llvm/Object/ELFObjectFile.h"

namespace cudamigrate::compat {

namespace object = llvm::object;

namespace {

/// Adds the CUDA libraries in DT_NEEDED. Returns the kind of file.
template <typename Layout>
Expected<StringRef> readElfImports(const object::ELFFile<Layout> &File,
                                   Binary &Part) {
  auto Sections = File.sections();
  if (!Sections)
    return Sections.takeError();
  if (Sections->empty())
    return failure("it has no section table, so its GPU code cannot be found");

  bool IsProgram = File.getHeader().e_type == llvm::ELF::ET_EXEC;
  for (const auto &Section : *Sections) {
    if (Section.sh_type != llvm::ELF::SHT_DYNAMIC)
      continue;
    auto Entries =
        File.template getSectionContentsAsArray<typename Layout::Dyn>(Section);
    if (!Entries)
      return Entries.takeError();
    Expected<StringRef> Names = File.getLinkAsStrtab(Section);
    if (!Names)
      return Names.takeError();
    for (const auto &Entry : *Entries) {
      IsProgram |= Entry.getTag() == llvm::ELF::DT_FLAGS_1 &&
                   (Entry.getVal() & llvm::ELF::DF_1_PIE);
      if (Entry.getTag() != llvm::ELF::DT_NEEDED)
        continue;
      StringRef Name = Names->substr(Entry.getVal()).split('\0').first;
      if (isCudaLibrary(Name))
        Part.Libraries.insert(Name.str());
    }
  }
  return IsProgram ? "executable" : "shared library";
}

Expected<StringRef> readPeImports(const object::COFFObjectFile &File,
                                  Binary &Part) {
  // LLVM does not check that the tables and their names end inside the file.
  StringRef Bytes = File.getData();
  for (const object::SectionRef &Section : File.sections()) {
    const object::coff_section &Header = *File.getCOFFSection(Section);
    if (std::uint64_t{Header.PointerToRawData} + Header.SizeOfRawData >
        Bytes.size())
      return failure("a section goes past the end of the file");
  }
  auto Rest = [&](std::uint32_t Address) -> Expected<StringRef> {
    std::uintptr_t Pointer = 0;
    if (Error Problem = File.getRvaPtr(Address, Pointer))
      return Problem;
    return Bytes.substr(Pointer -
                        reinterpret_cast<std::uintptr_t>(Bytes.data()));
  };
  const object::data_directory *Table =
      File.getDataDirectory(llvm::COFF::IMPORT_TABLE);
  if (Table && Table->RelativeVirtualAddress != 0) {
    Expected<StringRef> Raw = Rest(Table->RelativeVirtualAddress);
    if (!Raw)
      return Raw.takeError();
    using Import = object::coff_import_directory_table_entry;
    for (const Import &Entry :
         ArrayRef(reinterpret_cast<const Import *>(Raw->data()),
                  Raw->size() / sizeof(Import))) {
      if (Entry.isNull())
        break;
      Expected<StringRef> Text = Rest(Entry.NameRVA);
      if (!Text)
        return Text.takeError();
      if (StringRef Name = Text->split('\0').first; isCudaLibrary(Name))
        Part.Libraries.insert(Name.str());
    }
  }
  return File.getCharacteristics() & llvm::COFF::IMAGE_FILE_DLL
             ? "shared library"
             : "executable";
}

/// An object names no libraries, but the functions that it calls tell.
Expected<StringRef> readUndefinedSymbols(const object::ObjectFile &File,
                                         Binary &Part) {
  for (const object::SymbolRef &Symbol : File.symbols()) {
    Expected<std::uint32_t> Flags = Symbol.getFlags();
    if (!Flags)
      return Flags.takeError();
    if (!(*Flags & object::SymbolRef::SF_Undefined))
      continue;
    Expected<StringRef> Name = Symbol.getName();
    if (!Name)
      return Name.takeError();
    if (StringRef Library = libraryOfFunction(*Name); !Library.empty())
      Part.Libraries.insert(Library.str());
  }
  return "object";
}

} // namespace

Expected<StringRef> readImports(const object::ObjectFile &File, Binary &Part) {
  if (File.isRelocatableObject())
    return readUndefinedSymbols(File, Part);
  if (const auto *Coff = llvm::dyn_cast<object::COFFObjectFile>(&File))
    return readPeImports(*Coff, Part);
  if (const auto *Elf = llvm::dyn_cast<object::ELF64LEObjectFile>(&File))
    return readElfImports(Elf->getELFFile(), Part);
  if (const auto *Elf = llvm::dyn_cast<object::ELF32LEObjectFile>(&File))
    return readElfImports(Elf->getELFFile(), Part);
  return failure("CUDA has no big-endian host");
}

void readLoadedDriver(const object::SectionRef &Constants, Binary &Part) {
  constexpr StringLiteral DriverLibrary = "libcuda.so.1";
  std::optional<StringRef> Data =
      llvm::expectedToOptional(Constants.getContents());
  if (Data && hasWholeName(*Data, DriverLibrary))
    Part.Libraries.insert(DriverLibrary.str());
}

} // namespace cudamigrate::compat
