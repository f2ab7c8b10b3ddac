package io.tablewright.support.shuffle;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.engine.Engine;
import io.tablewright.support.batch.Batches;
import java.io.IOException;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Runs passes as Spark jobs, one job to a pass. */
public final class SparkShuffle implements Shuffle {
  private static final long BYTES_PER_PARTITION = 64 << 20;
  private static final int MAX_PARTITIONS = 4096;
  private static final int MAX_RESULTS_ON_DRIVER = 128;

  private final Map<Side, JavaRDD<RowBatch>> batches = new EnumMap<>(Side.class);
  private final OptionalLong fileBytes;
  private final int partitions;

  /** The last pass's shuffle, which Spark keeps for as long as it is referred to. */
  private @Nullable JavaRDD<Block> shuffled;

  public SparkShuffle(Engine engine, Map<PassInput, Batches> inputs) throws IOException {
    long bytes = 0;
    int tasks = 0;
    for (Map.Entry<PassInput, Batches> input : inputs.entrySet()) {
      StructType columns = input.getKey().columns();
      JavaRDD<RowBatch> rows =
          input.getValue().readers().flatMap(reader -> RowBatch.all(reader, columns).iterator());
      batches.put(input.getKey().side(), rows);
      OptionalLong size = input.getValue().fileBytes();
      bytes += size.orElse(0);
      tasks += size.isPresent() ? 0 : rows.getNumPartitions();
    }
    this.fileBytes = Shuffle.fileBytes(inputs.values());
    long wanted = Math.max(engine.cores(), tasks + bytes / BYTES_PER_PARTITION);
    this.partitions = (int) Math.min(MAX_PARTITIONS, wanted);
  }

  @Override
  public OptionalLong fileBytes() {
    return fileBytes;
  }

  @Override
  public int partitions() {
    return partitions;
  }

  @Override
  public <R extends Serializable> R run(Pass<R> pass) {
    shuffled =
        batches.keySet().stream()
            .map(side -> pack(pass, side))
            .reduce(JavaRDD::union)
            .orElseThrow()
            .mapToPair(block -> new Tuple2<>(block.partition, block))
            .partitionBy(new HashPartitioner(partitions))
            .values();
    JavaRDD<R> results =
        shuffled.mapPartitionsWithIndex(
            (partition, blocks) -> List.of(pass.reduce(partition, Cursor.over(blocks))).iterator(),
            false);
    return partitions > MAX_RESULTS_ON_DRIVER
        ? results.treeReduce(pass::merge)
        : results.reduce(pass::merge);
  }

  /** The blocks of the last pass, by partition. Using them does not read the tables again. */
  public Optional<JavaRDD<Block>> lastBlocks() {
    return Optional.ofNullable(shuffled);
  }

  private JavaRDD<Block> pack(Pass<?> pass, Side side) {
    int count = partitions;
    return requireNonNull(batches.get(side))
        .mapPartitions(rows -> new Packer(pass, side, Cursor.over(rows), count).iterator());
  }
}
