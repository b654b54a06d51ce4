package howdah.dataset;

import static java.util.Objects.requireNonNullElse;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.file.OpenFile;
import howdah.format.row.PartitionCells;
import howdah.format.text.FileBytes;
import howdah.read.archive.Sheet;
import howdah.read.archive.Workbook;
import howdah.read.archive.Zip;
import howdah.read.input.FileFormat;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadingMemory;
import howdah.read.input.Signature;
import howdah.read.input.SourceFile;
import howdah.text.Text;
import howdah.work.FileThreads;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.jspecify.annotations.Nullable;

/**
 * Finds out each file's format, and unpacks whatever cannot be read in place: the files of a zip,
 * the sheet of a workbook, and a compressed binary file. What is unpacked is written end to end
 * into files of the conversion's own storage.
 */
final class Unpacking {
  /** The deepest nesting that is unpacked, such as a workbook in a zip that is compressed. */
  private static final int MOST_LEVELS = 3;

  /** What a file's first bytes show. */
  private record Look(Signature signature, boolean packed, boolean empty) {}

  private final FileOpener opener;
  private final FileThreads threads;
  private final ConvertedFiles output;
  private final @Nullable FileFormat format;
  private final @Nullable String sheetName;
  private final ReadLimits limits;
  private final boolean dropsEmptyFiles;

  /** {@code dropsEmptyFiles} is for files found by path: an empty upload is a mistake. */
  Unpacking(
      FileOpener opener,
      FileThreads threads,
      ConvertedFiles output,
      @Nullable FileFormat format,
      @Nullable String sheetName,
      ReadLimits limits,
      boolean dropsEmptyFiles) {
    this.opener = opener;
    this.threads = threads;
    this.output = output;
    this.format = format;
    this.sheetName = sheetName;
    this.limits = limits;
    this.dropsEmptyFiles = dropsEmptyFiles;
  }

  /** The files to read, in order, each with its format. */
  List<InputFile> resolve(List<InputFile> given) throws IOException {
    List<InputFile> files = given;
    Set<InputFile> resolved =
        Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    for (int level = 0; resolved.size() < files.size(); level++) {
      List<InputFile> next = new ArrayList<>();
      try (UnpackedFiles copies = output.unpackedFiles(level, limits)) {
        Level work = new Level(level, copies, next, resolved);
        threads.forEach(
            files,
            file -> resolved.contains(file) ? Optional.<Look>empty() : Optional.of(look(file)),
            work::add);
      }
      files = next;
    }

    return files;
  }

  /** A file that was found by path and is named as Parquet or ORC is opened only for its footer. */
  private Look look(InputFile file) throws IOException {
    FileFormat named = requireNonNullElse(format, file.format());
    if (!file.data().isOwn()
        && named.columnar().isPresent()
        && !file.data().name.matches("(?is).*\\.(gz|bz2|zstd?|zip)")) {
      return new Look(named == FileFormat.ORC ? Signature.ORC : Signature.PARQUET, false, false);
    }
    SourceFile source = opener.source(file, PartitionCells.NONE);
    try (FileBytes bytes = source.unpack(limits)) {
      return new Look(
          Signature.of(source, bytes), bytes.compression != null, bytes.stream.read() < 0);
    }
  }

  private final class Level {
    private final int level;
    private final UnpackedFiles copies;
    private final List<InputFile> next;
    private final Set<InputFile> resolved;

    Level(int level, UnpackedFiles copies, List<InputFile> next, Set<InputFile> resolved) {
      this.level = level;
      this.copies = copies;
      this.next = next;
      this.resolved = resolved;
    }

    /** {@code look} is empty for a file that was resolved at an earlier level. */
    void add(InputFile file, Optional<Look> look) throws IOException {
      if (look.isEmpty()) {
        next.add(file);
      } else if (!(look.get().empty() && (dropsEmptyFiles || level > 0))) {
        add(file, look.get());
      }
      if (next.size() > FileSearch.MOST_FILES) {
        throw HowdahException.overLimit(
            "file", "unpacked, there are over the limit of " + FileSearch.MOST_FILES + " files.");
      }
      limits
          .memory()
          .expect(ReadingMemory.Use.FILES, (long) DatasetReader.BYTES_PER_FILE * next.size());
    }

    private void add(InputFile file, Look look) throws IOException {
      SourceFile source = opener.source(file, PartitionCells.NONE);
      if (look.signature() == Signature.TEXT) {
        FileFormat named = requireNonNullElse(format, file.format());
        if (named == FileFormat.XLSX || named.columnar().isPresent()) {
          throw source
              .question(
                  look.empty() ? "is empty." : "does not start as %s files do.", named.spelling())
              .answerIf(!look.empty(), "if it is CSV", Remedy.of("format", "csv"))
              .refusal();
        }
        keep(file.as(named, look.packed()));
      } else if (level == MOST_LEVELS) {
        throw source.question("is packed over the limit of %d levels deep.", MOST_LEVELS).refusal();
      } else if (look.packed()) {
        try (FileBytes bytes = source.unpack(limits)) {
          next.add(
              file.unpackedTo(
                  copies.add(source.name(), bytes.stream::transferTo), file.format(), null));
        }
      } else if (look.signature() == Signature.ZIP) {
        openZip(file, source);
      } else {
        keep(
            file.as(
                binary(
                    source,
                    look.signature() == Signature.ORC ? FileFormat.ORC : FileFormat.PARQUET),
                false));
      }
    }

    private void keep(InputFile file) {
      next.add(file);
      resolved.add(file);
    }

    private FileFormat binary(SourceFile file, FileFormat found) {
      FileFormat given = format;
      if (given != null && given != found) {
        throw file.question(
                "is %s, not %s.",
                found == FileFormat.XLSX ? "a workbook" : "a binary " + found.spelling() + " file",
                given.spelling())
            .answer("to read it as that", Remedy.of("format", found.spelling()))
            .refusal();
      }
      return found;
    }

    private void openZip(InputFile file, SourceFile source) throws IOException {
      try (OpenFile opened = opener.open(file);
          Zip zip = new Zip(opened, limits)) {
        if (zip.isDocument()) {
          Sheet sheet = new Workbook(zip, limits).sheet(sheetName);
          keep(
              file.unpackedTo(
                  copies.add(source.name(), sheet::writeTo),
                  binary(source, FileFormat.XLSX),
                  sheet.name()));
          return;
        }
        for (ZipArchiveEntry entry : zip.files()) {
          String name = Text.storable(source.name() + "/" + Messages.fileName(entry.getName()));
          try (InputStream in = zip.open(entry)) {
            next.add(
                file.unpackedTo(
                    copies.add(name, in::transferTo), FileFormat.ofName(entry.getName()), null));
          }
        }
      }
    }
  }
}
