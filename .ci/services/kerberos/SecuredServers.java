import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Runs HDFS and a metastore with Kerberos, in the working folder and on two loopback ports. */
final class SecuredServers {
  private static final String PRINCIPAL = "server/localhost@TEST";

  public static void main(String[] ports) {
    try {
      serve(ports);
    } catch (Exception | LinkageError failure) {
      failure.printStackTrace();
      // The threads of HDFS would keep the process alive.
      System.exit(1);
    }
  }

  private static void serve(String[] ports) throws Exception {
    String keytab = new File("server.keytab").getAbsolutePath();
    Configuration conf = MetastoreConf.newMetastoreConf();
    conf.set("hadoop.security.authentication", "kerberos");
    for (String daemon : new String[] {"dfs.namenode", "dfs.datanode"}) {
      conf.set(daemon + ".kerberos.principal", PRINCIPAL);
      conf.set(daemon + ".keytab.file", keytab);
    }
    conf.set("dfs.web.authentication.kerberos.principal", PRINCIPAL);
    conf.set("hadoop.security.auth_to_local", "RULE:[1:$1](brief)s/.*/etl/ DEFAULT");
    conf.set("dfs.block.access.token.enable", "true");
    conf.set("ignore.secure.ports.for.testing", "true");
    conf.set("hadoop.proxyuser.server.hosts", "*");
    conf.set("hadoop.proxyuser.server.users", "*");
    UserGroupInformation.setConfiguration(conf);
    MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(conf, new File("hdfs"))
            .nameNodePort(Integer.parseInt(ports[0]))
            .build();
    hdfs.waitActive();
    hdfs.getFileSystem().setPermission(new Path("/"), new FsPermission("777"));

    conf.set("metastore.warehouse.dir", "hdfs://localhost:" + ports[0] + "/warehouse");
    conf.set("metastore.schema.verification", "false");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    conf.set(
        "metastore.expression.proxy",
        "org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy");
    conf.set(
        "metastore.task.threads.always", "org.apache.hadoop.hive.metastore.events.EventCleanerTask");
    // Iceberg's commits take locks, whose tables nothing else makes.
    TxnDbUtil.prepDb(conf);
    HadoopThriftAuthBridge bridge = HadoopThriftAuthBridge.getBridge();
    HadoopThriftAuthBridge.Server sasl = bridge.createServer(keytab, PRINCIPAL, "");
    var handler = RetryingHMSHandler.getProxy(conf, new HiveMetaStore.HMSHandler("test", conf, false), false);
    ServerSocket socket =
        new ServerSocket(Integer.parseInt(ports[1]), 10, InetAddress.getLoopbackAddress());
    new TThreadPoolServer(
            new TThreadPoolServer.Args(new TServerSocket(socket))
                .transportFactory(
                    sasl.createTransportFactory(bridge.getHadoopSaslProperties(conf)))
                .processor(sasl.wrapProcessor(new ThriftHiveMetastore.Processor<>(handler))))
        .serve();
  }
}
