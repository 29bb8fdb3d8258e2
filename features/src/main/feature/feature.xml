<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="warpbay-${project.version}">
  <feature name="warpbay" version="${project.version}" install="manual" description="Devices, arrays, kernels and toolkits">
    <!-- Only admins may change anything. The pattern matches a debug that has arguments. -->
    <config name="org.apache.karaf.command.acl.warpbay">
      use = admin
      suspend = admin
      resume = admin
      debug[/.*[a-zA-Z].*/] = admin
      debug = viewer, manager, admin
    </config>
    <config name="jmx.acl.io.warpbay.Warpbay">
      use = admin
      suspend = admin
      resume = admin
    </config>
    <!-- Not Karaf's feature scr, whose bundles an offline Karaf lacks. These are left out where that is installed. -->
    <bundle dependency="true">mvn:org.osgi/org.osgi.util.function/1.2.0</bundle>
    <bundle dependency="true">mvn:org.osgi/org.osgi.util.promise/1.3.0</bundle>
    <bundle dependency="true">mvn:org.osgi/org.osgi.service.component/1.5.1</bundle>
    <bundle dependency="true">mvn:org.apache.felix/org.apache.felix.scr/2.2.12</bundle>
    <bundle>mvn:io.warpbay/warpbay-api/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-common/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-loader/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-runtime/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-compiler/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-device/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-array/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-cpu/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-cuda/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-provider-local/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-provider-artifact/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-provider-jetson/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-maven/${project.version}</bundle>
    <bundle>mvn:io.warpbay/warpbay-console/${project.version}</bundle>
  </feature>

  <feature name="warpbay-kernel" version="${project.version}" install="manual" description="Kernels written in Java">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-kernel/${project.version}</bundle>
  </feature>

  <feature name="warpbay-cublas" version="${project.version}" install="manual" description="cuBLAS, which also serves matmul">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-cublas/${project.version}</bundle>
  </feature>

  <feature name="warpbay-cudnn" version="${project.version}" install="manual" description="cuDNN">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-cudnn/${project.version}</bundle>
  </feature>

  <feature name="warpbay-cufft" version="${project.version}" install="manual" description="cuFFT">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-cufft/${project.version}</bundle>
  </feature>

  <feature name="warpbay-curand" version="${project.version}" install="manual" description="cuRAND">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-curand/${project.version}</bundle>
  </feature>

  <feature name="warpbay-cusolver" version="${project.version}" install="manual" description="cuSOLVER">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-cusolver/${project.version}</bundle>
  </feature>

  <feature name="warpbay-cusparse" version="${project.version}" install="manual" description="cuSPARSE">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-cusparse/${project.version}</bundle>
  </feature>

  <feature name="warpbay-custatevec" version="${project.version}" install="manual" description="cuStateVec">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-custatevec/${project.version}</bundle>
  </feature>

  <feature name="warpbay-cutensor" version="${project.version}" install="manual" description="cuTENSOR">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-cutensor/${project.version}</bundle>
  </feature>

  <feature name="warpbay-cutensornet" version="${project.version}" install="manual" description="cuTensorNet">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-cutensornet/${project.version}</bundle>
  </feature>

  <feature name="warpbay-nvml" version="${project.version}" install="manual" description="NVML">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-nvml/${project.version}</bundle>
  </feature>

  <feature name="warpbay-openblas" version="${project.version}" install="manual" description="OpenBLAS, for the CPU's linear algebra">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-openblas/${project.version}</bundle>
  </feature>

  <feature name="warpbay-onnx" version="${project.version}" install="manual" description="ONNX models">
    <feature version="${project.version}">warpbay</feature>
    <bundle>mvn:io.warpbay/warpbay-onnx/${project.version}</bundle>
  </feature>

  <feature name="warpbay-text" version="${project.version}" install="manual" description="Text embeddings">
    <feature version="${project.version}">warpbay-onnx</feature>
    <bundle>mvn:io.warpbay/warpbay-text/${project.version}</bundle>
  </feature>
</features>
