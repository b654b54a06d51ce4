package howdah.storage;

/**
 * A file that Howdah has written to HDFS, and the length that it must have.
 *
 * @param name its path within the storage's folder
 * @param contents what it holds, in words for an error message
 */
public record StoredFile(String storage, String name, long bytes, String contents) {}
