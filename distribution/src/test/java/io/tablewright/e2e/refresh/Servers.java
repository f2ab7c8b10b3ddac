package io.tablewright.e2e.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Real Hadoop servers on loopback, until closed. */
final class Servers implements AutoCloseable {
  private final List<Runnable> stops = new ArrayList<>();

  /** Serves the shared Spark's metastore over Thrift, and returns its address. */
  String metastore() throws Exception {
    Lake.sql("SHOW DATABASES");
    HiveConf conf =
        new HiveConf(Shell.spark().sparkContext().hadoopConfiguration(), HiveConf.class);
    conf.setBoolean("hive.metastore.schema.verification", false);
    conf.setBoolean("datanucleus.schema.autoCreateAll", true);
    var handler =
        RetryingHMSHandler.getProxy(conf, new HiveMetaStore.HMSHandler("test", conf, false), false);
    ServerSocket socket = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    TServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(new TServerSocket(socket))
                .processor(new ThriftHiveMetastore.Processor<>(handler)));
    new Thread(server::serve).start();
    stops.add(server::stop);
    return "thrift://127.0.0.1:" + socket.getLocalPort();
  }

  /** Starts HiveServer2, and returns its JDBC address. */
  String hiveServer(Path folder) throws Exception {
    int port = freePort();
    List<String> arguments = new ArrayList<>(List.of("org.apache.hive.service.server.HiveServer2"));
    for (String setting :
        List.of(
            "hive.metastore.uris=" + metastore(),
            "hive.metastore.execute.setugi=false",
            "hive.server2.thrift.bind.host=127.0.0.1",
            "hive.server2.thrift.port=" + port,
            "hive.server2.webui.port=0",
            "hive.server2.authentication=NOSASL",
            "hive.server2.enable.doAs=false",
            "hive.server2.logging.operation.enabled=false",
            "hive.cbo.enable=false",
            "hive.compute.query.using.stats=true",
            "hive.exec.scratchdir=" + folder.resolve("scratch"))) {
      arguments.addAll(List.of("--hiveconf", setting));
    }
    start(folder, port, arguments);
    return "jdbc:hive2://127.0.0.1:" + port + "/;auth=noSasl";
  }

  /** Starts HDFS, and returns its address. */
  String hdfs(Path folder) throws Exception {
    int port = freePort();
    Path program = Shell.ROOT.resolve(".ci/services/hadoop/Hdfs.java");
    start(folder, port, List.of(program.toString(), String.valueOf(port)));
    while (!Files.exists(folder.resolve("hdfs-ready"))) {
      Thread.sleep(50);
    }
    return "hdfs://127.0.0.1:" + port;
  }

  /** Starts an S3 server with the bucket "lake", and returns its address. */
  String s3(Path folder, Path jar) throws Exception {
    int port = freePort();
    Path settings =
        Files.writeString(
            folder.resolve("s3proxy.conf"),
            """
            s3proxy.endpoint=http://127.0.0.1:%d
            s3proxy.authorization=none
            s3proxy.ignore-unknown-headers=true
            jclouds.provider=transient
            jclouds.identity=test
            jclouds.credential=test
            """
                .formatted(port));
    start(
        folder,
        port,
        jar.toString(),
        List.of("org.gaul.s3proxy.Main", "--properties", settings.toString()));
    URI bucket = URI.create("http://127.0.0.1:" + port + "/lake");
    HttpRequest create =
        HttpRequest.newBuilder(bucket).PUT(HttpRequest.BodyPublishers.noBody()).build();
    assertThat(
            HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(create, HttpResponse.BodyHandlers.discarding())
                .statusCode())
        .isEqualTo(200);
    return "http://127.0.0.1:" + port;
  }

  private void start(Path folder, int port, List<String> arguments) throws Exception {
    String classPath = System.getenv("TABLEWRIGHT_HADOOP_CLASSPATH");
    assertThat(classPath)
        .as("TABLEWRIGHT_HADOOP_CLASSPATH, from .ci/services/hadoop.sh")
        .isNotNull();
    start(folder, port, Files.readString(Path.of(classPath)), arguments);
  }

  private void start(Path folder, int port, String classPath, List<String> arguments)
      throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Shell.ROOT.resolve("distribution/src/main/jvm.options"),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-Duser.timezone=" + ZoneId.systemDefault(),
                "-cp",
                classPath));
    command.addAll(arguments);
    Path log = folder.resolve(port + ".log");
    Process server =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    stops.add(() -> server.destroyForcibly().onExit().join());
    Instant deadline = Instant.now().plusSeconds(60);
    while (!listens(port)) {
      assertThat(server.isAlive() && Instant.now().isBefore(deadline))
          .as(Files.readString(log))
          .isTrue();
      Thread.sleep(100);
    }
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  @Override
  public void close() {
    Collections.reverse(stops);
    stops.forEach(Runnable::run);
  }
}
