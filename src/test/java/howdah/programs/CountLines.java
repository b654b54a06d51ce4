package howdah.programs;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/**
 * One job, which counts how often each line occurs. Its mapper throws at the line {@code poison},
 * and first waits for the file that the setting {@code gate} names, if it names one.
 */
public final class CountLines {
  private CountLines() {}

  /** It takes each line's last cell, so a second such job counts the first one's counts. */
  public static final class Cells extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      String gate = context.getConfiguration().get("gate", "/");
      while (!FileSystem.get(context.getConfiguration()).exists(new Path(gate))) {
        context.progress();
        Thread.sleep(200);
      }
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String text = line.toString();
      if (text.equals("poison")) {
        throw new IllegalStateException("This line is poison");
      }
      context.getCounter("Own", "LINES").increment(1);
      context.write(new Text(text.substring(text.lastIndexOf('\t') + 1)), new LongWritable(1));
    }
  }

  static Job job(String input, String output) throws IOException {
    Job job = Job.getInstance(new Configuration(), "count lines");
    job.setJarByClass(CountLines.class);
    job.setMapperClass(Cells.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, new Path(input));
    FileOutputFormat.setOutputPath(job, new Path(output));
    return job;
  }

  public static void main(String[] arguments) throws Exception {
    System.exit(job(arguments[0], arguments[1]).waitForCompletion(true) ? 0 : 1);
  }
}
