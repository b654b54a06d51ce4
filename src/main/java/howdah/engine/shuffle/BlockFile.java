package howdah.engine.shuffle;

import howdah.engine.value.Bytes;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Blocks of records on local disk, which are read back in any order. */
final class BlockFile {
  private final Scratch scratch;
  private final File path;
  private final RandomAccessFile file;
  private long length;

  BlockFile(Scratch scratch) throws IOException {
    this.scratch = scratch;
    path = scratch.newFile();
    file = new RandomAccessFile(path, "rw");
  }

  /** Returns the offset at which the block can be read. */
  long append(List<byte[]> records) throws IOException {
    int size = records.stream().mapToInt(record -> Integer.BYTES + record.length).sum();
    Bytes block = new Bytes().appendFixed(size, Integer.BYTES);
    records.forEach(record -> block.appendFixed(record.length, Integer.BYTES).append(record));
    scratch.spilled(block.length());
    long offset = length;
    file.seek(offset);
    file.write(block.array(), 0, block.length());
    length += block.length();
    return offset;
  }

  List<byte[]> read(long offset) throws IOException {
    file.seek(offset);
    byte[] bytes = new byte[file.readInt()];
    file.readFully(bytes);
    List<byte[]> records = new ArrayList<>();
    for (ByteBuffer block = ByteBuffer.wrap(bytes); block.hasRemaining(); ) {
      byte[] record = new byte[block.getInt()];
      block.get(record);
      records.add(record);
    }
    return records;
  }

  void delete() throws IOException {
    file.close();
    Files.delete(path.toPath());
    scratch.spilled(-length);
  }
}
