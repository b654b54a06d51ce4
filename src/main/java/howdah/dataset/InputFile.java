package howdah.dataset;

import howdah.format.file.DataFile;
import howdah.read.input.FileFormat;
import org.jspecify.annotations.Nullable;

/**
 * One of a dataset's files on its way to being read.
 *
 * @param original the number of the file that it is, or came out of
 * @param sha256 what its bytes must hash to, if it was uploaded
 * @param folders those named key=value that it lies in, with slashes between
 * @param format as its name suggests, until its content has been looked at
 * @param sheet the sheet of a workbook that it is, written out
 */
record InputFile(
    DataFile data,
    int original,
    @Nullable String sha256,
    @Nullable String encoding,
    String folders,
    FileFormat format,
    boolean packed,
    @Nullable String sheet) {

  InputFile as(FileFormat found, boolean isPacked) {
    return new InputFile(data, original, sha256, encoding, folders, found, isPacked, sheet);
  }

  /** A file that has been taken out of this one. */
  InputFile unpackedTo(DataFile copy, FileFormat named, @Nullable String sheetName) {
    return new InputFile(
        copy,
        original,
        null,
        sheetName == null ? encoding : "UTF-8",
        folders,
        named,
        false,
        sheetName);
  }
}
