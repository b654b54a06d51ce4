package howdah.storage;

/**
 * A file that Howdah has written to HDFS, and the length that it must have.
 *
 * @param name its path within the storage's folder
 * @param contents what it holds, as a message says it
 */
public record StoredFile(String storage, String name, long bytes, String contents) {}
