package howdah.format.parquet;

import howdah.engine.value.Bytes;
import howdah.engine.vector.PackedBits;

/**
 * Parquet's encoding of integers by their differences. A block has its least difference, and for
 * each of its miniblocks the rest of each difference, in as few bits as all there need.
 */
final class Deltas {
  private static final int MINIBLOCKS = 4;

  /** A page's last miniblock is padded, so a page of few numbers gets small ones. */
  private static final int SMALL_BLOCK = 128;

  private static final int LARGE_BLOCK = 1024;

  private final PageBytes in;
  private final int miniblocks;
  private final int miniblockSize;
  private long numbersLeft;
  private boolean started;
  private long latest;
  private long leastDelta;
  private int nextWidth;
  private int endOfWidths;
  private int width;
  private int leftInMiniblock;
  private long bit;

  Deltas(PageBytes in) {
    this.in = in;
    int block = (int) in.varint();
    miniblocks = (int) in.varint();
    miniblockSize = block / miniblocks;
    numbersLeft = in.varint();
    latest = in.signedVarint();
    if (miniblocks < 0 || miniblockSize <= 0) {
      throw new IllegalArgumentException("A page's blocks have no size");
    }
  }

  long[] next(int count) {
    numbersLeft -= count;
    if (numbersLeft < 0) {
      throw new IllegalArgumentException("A page ends too soon");
    }
    long[] numbers = new long[count];
    for (int at = started ? 0 : 1; at < count; ) {
      if (leftInMiniblock == 0) {
        startMiniblock();
      }
      int some = Math.min(leftInMiniblock, count - at);
      in.checkReaches(bit + (long) width * some);
      in.bits.unpack(bit, width, leastDelta, numbers, at, at + some);
      bit += (long) width * some;
      leftInMiniblock -= some;
      at += some;
    }
    started = true;
    long sum = latest;
    for (int i = 0; i < count; i++) {
      sum += numbers[i];
      numbers[i] = sum;
    }
    latest = sum;
    return numbers;
  }

  private void startMiniblock() {
    if (nextWidth == endOfWidths) {
      leastDelta = in.signedVarint();
      nextWidth = in.take(miniblocks);
      endOfWidths = in.position;
    }
    width = in.array[nextWidth++] & 0xFF;
    if (width > Long.SIZE) {
      throw new IllegalArgumentException("A page's numbers are too wide");
    }
    leftInMiniblock = miniblockSize;
    bit = in.bit();
    in.take(Math.min(PackedBits.bytesFor(miniblockSize, width), in.end - in.position));
  }

  /** Writes at least one number. */
  static void write(long[] numbers, int count, Bytes out) {
    int block = count < LARGE_BLOCK ? SMALL_BLOCK : LARGE_BLOCK;
    PageBytes.appendVarint(
        PageBytes.appendVarint(PageBytes.appendVarint(out, block), MINIBLOCKS), count);
    PageBytes.appendSignedVarint(out, numbers[0]);
    long[] rests = new long[block / MINIBLOCKS];
    for (int start = 1; start < count; start += block) {
      int end = Math.min(count, start + block);
      long least = Long.MAX_VALUE;
      for (int i = start; i < end; i++) {
        least = Math.min(least, numbers[i] - numbers[i - 1]);
      }
      int widthAt = PageBytes.appendSignedVarint(out, least).length();
      out.appendFixed(0, MINIBLOCKS);
      for (int first = start; first < end; first += rests.length) {
        long all = 0;
        for (int i = 0; i < rests.length; i++) {
          rests[i] = first + i < end ? numbers[first + i] - numbers[first + i - 1] - least : 0;
          all |= rests[i];
        }
        out.array()[widthAt++] = (byte) PackedBits.widthOf(all);
        PackedBits.pack(rests, rests.length, 0, PackedBits.widthOf(all), out);
      }
    }
  }
}
