package howdah.read.archive;

import howdah.format.file.OpenFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.function.LongConsumer;

/** A file as a channel for the zip reader. It buffers a block, as the reads are very small. */
final class OpenFileChannel implements SeekableByteChannel {
  private static final int BLOCK = 256 << 10;

  private final OpenFile opened;
  private LongConsumer watcher = read -> {};
  private byte[] block = {};
  private long blockStart;
  private long position;
  private long bytesRead;

  OpenFileChannel(OpenFile opened) {
    this.opened = opened;
  }

  /** After each read, {@code next} is given the total number of bytes read so far. */
  void watch(LongConsumer next) {
    watcher = next;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    if (position < 0 || position >= size()) {
      return -1;
    } else if (position < blockStart || position >= blockStart + block.length) {
      blockStart = position / BLOCK * BLOCK;
      block = opened.bytesAt(blockStart, (int) Math.min(BLOCK, size() - blockStart));
    }
    int offset = (int) (position - blockStart);
    int count = Math.min(into.remaining(), block.length - offset);
    into.put(block, offset, count);
    position += count;
    bytesRead += count;
    watcher.accept(bytesRead);
    return count;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long next) {
    position = next;
    return this;
  }

  @Override
  public long size() {
    return opened.file().length;
  }

  @Override
  public int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  /** Does nothing: whoever opened the {@link OpenFile} closes it. */
  @Override
  public void close() {}
}
