package howdah.task.yarn;

import howdah.engine.value.Bytes;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/** Gives each reducer a range of keys, so that the part files in turn are in total order. */
public final class RangePartitioner extends Partitioner<BytesWritable, BytesWritable>
    implements Configurable {
  private @Nullable Configuration configuration;
  private List<byte[]> bounds = Collections.emptyList();

  @Override
  public int getPartition(BytesWritable key, BytesWritable value, int reducers) {
    int low = 0;
    int high = bounds.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      byte[] bound = bounds.get(middle);
      if (Bytes.compare(key.getBytes(), 0, key.getLength(), bound, 0, bound.length) < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  @Override
  public void setConf(Configuration configuration) {
    this.configuration = configuration;
    bounds = Uncheck.get(() -> Bounds.read(configuration));
  }

  @Override
  public @Nullable Configuration getConf() {
    return configuration;
  }
}
