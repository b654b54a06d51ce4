package howdah.engine.spill;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Bytes;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.GatheredSize;
import howdah.engine.vector.Packing;
import howdah.engine.vector.Positions;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that wait, in numbered blocks. A block stays in memory while the store's own allowance or
 * the task's pool has room for it, and otherwise goes to disk. One thread writes a store. After
 * {@link #finish}, several may {@link #get} its blocks.
 */
public final class BatchStore implements BatchSink {
  /** A merge holds a block of each of many stores. */
  public static final int LARGEST_BLOCK = 256 << 10;

  private final Scratch scratch;
  private final long allowance;
  private final BlockBuilder open;
  private final List<Block> blocks = new ArrayList<>();
  private long rows;
  private final GatheredSize size = new GatheredSize();
  private long largestBlock;
  private long allowanceUsed;

  /** It is opened only for a moment, since a task may have thousands of stores. */
  private @Nullable File file;

  private long fileLength;
  private int blocksInFile;

  private static final class Block {
    /** Null if it is on disk, or has been dropped. */
    @Nullable Batch batch;

    /** What it takes in memory or on disk. */
    long length;

    long offset;
    boolean isBorrowed;
  }

  /**
   * @param openBytes the heap for the block that is being filled
   * @param allowance the heap that other blocks may take without borrowing
   */
  public BatchStore(Scratch scratch, long openBytes, long allowance) {
    this.scratch = scratch;
    this.allowance = allowance;
    open = new BlockBuilder(openBytes, scratch.rowLimit(), this::keep);
  }

  @Override
  public void accept(Batch batch) throws IOException {
    batch.cut(LARGEST_BLOCK, some -> add(some, Positions.between(0, some.size), 0, some.size));
  }

  /** Adds the rows at {@code selected[from]} up to {@code selected[to]} of a batch that is cut. */
  void add(Batch batch, int[] selected, int from, int to) throws IOException {
    open.add(batch, selected, from, to);
    rows += to - from;
  }

  /** Ends the open block, so that all rows so far can be read. More may be added later. */
  @Override
  public void finish() throws IOException {
    open.flush();
  }

  private void keep(Batch batch, long footprint) throws IOException {
    Block block = new Block();
    block.length = footprint;
    size.add(batch);
    largestBlock = Math.max(largestBlock, block.length);
    if (allowanceUsed + block.length <= allowance) {
      allowanceUsed += block.length;
      block.batch = batch;
    } else if (scratch.borrow(block.length)) {
      block.isBorrowed = true;
      block.batch = batch;
    } else {
      write(block, Packing.pack(batch, new Bytes()));
    }
    blocks.add(block);
  }

  private void write(Block block, Bytes packed) throws IOException {
    scratch.spilled(packed.length());
    file = file == null ? scratch.newFile() : file;
    try (OutputStream out = new FileOutputStream(file, /* append= */ true)) {
      out.write(packed.array(), 0, packed.length());
    }
    block.offset = fileLength;
    block.length = packed.length();
    fileLength += block.length;
    blocksInFile++;
  }

  public long rows() {
    return rows;
  }

  /** What the rows of its blocks would take as one batch. */
  public GatheredSize size() {
    return size;
  }

  public long bytes() {
    return size.bytes();
  }

  public long largestBlock() {
    return largestBlock;
  }

  /** How many blocks there have been, with those that were dropped. */
  public int blocks() {
    return blocks.size();
  }

  public Batch get(int number) throws IOException {
    scratch.showLife();
    Block block = blocks.get(number);
    if (block.batch != null) {
      return block.batch;
    }
    byte[] packed = new byte[(int) block.length];
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      in.seek(block.offset);
      in.readFully(packed);
    }
    return Packing.unpack(packed);
  }

  /** Gives the sink all rows in order, or until it has had enough. */
  public void copyTo(BatchSink sink) throws IOException {
    finish();
    for (int number = 0; number < blocks() && !sink.hasEnough(); number++) {
      sink.accept(get(number));
    }
  }

  /** As {@link #copyTo}, but it drops each block as it goes, and all in the end. */
  public void drainTo(BatchSink sink) throws IOException {
    finish();
    for (int number = 0; number < blocks() && !sink.hasEnough(); number++) {
      sink.accept(take(number));
    }
    delete();
  }

  public Batch take(int number) throws IOException {
    Batch batch = get(number);
    drop(number);
    return batch;
  }

  /** Frees a block, if that is still to do. The file goes with the last of its blocks. */
  public void drop(int number) throws IOException {
    Block block = blocks.get(number);
    if (block.length == 0) {
      return;
    } else if (block.isBorrowed) {
      scratch.giveBack(block.length);
    } else if (block.batch != null) {
      allowanceUsed -= block.length;
    } else if (--blocksInFile == 0) {
      Files.delete(requireNonNull(file).toPath());
      scratch.spilled(-fileLength);
      file = null;
      fileLength = 0;
    }
    block.batch = null;
    block.length = 0;
  }

  public void delete() throws IOException {
    open.clear();
    for (int number = 0; number < blocks(); number++) {
      drop(number);
    }
  }
}
