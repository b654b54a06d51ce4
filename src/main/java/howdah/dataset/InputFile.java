package howdah.dataset;

import howdah.format.file.DataFile;
import howdah.read.input.FileFormat;
import org.jspecify.annotations.Nullable;

/**
 * One of a dataset's files on its way to being read.
 *
 * @param original the number of the dataset's file that this is, or was unpacked from
 * @param sha256 what its bytes must hash to, if it was uploaded
 * @param folders the key=value folders that it lies in, joined by slashes
 * @param format as its name suggests, until its content has been looked at
 * @param sheet the name of the sheet, if this is a workbook's sheet written out as text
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
