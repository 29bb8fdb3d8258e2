package io.warpbay.springboot;

import io.warpbay.array.ArrayService;
import io.warpbay.blas.Blas;
import io.warpbay.device.DeviceService;
import io.warpbay.dnn.Dnn;
import io.warpbay.embed.Warpbay;
import io.warpbay.fft.Fft;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.JavaKernels;
import io.warpbay.log.LogService;
import io.warpbay.monitor.GpuMonitor;
import io.warpbay.onnx.OnnxModels;
import io.warpbay.profile.Profiler;
import io.warpbay.quantum.StateVectors;
import io.warpbay.quantum.TensorNetworks;
import io.warpbay.random.RandomArrays;
import io.warpbay.report.ReportService;
import io.warpbay.report.TenantService;
import io.warpbay.solver.Solver;
import io.warpbay.sparse.Sparse;
import io.warpbay.tensor.Tensors;
import io.warpbay.text.TextModels;
import io.warpbay.toolkit.ToolkitService;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

/** Each is looked up when it is first injected, since that fails, with the reason, where it cannot run. */
@Lazy
@Configuration(proxyBeanMethods = false)
class ServiceBeans {
    @Bean
    @ConditionalOnMissingBean
    ArrayService warpbayArrays(Warpbay warpbay) {
        return warpbay.service(ArrayService.class);
    }

    @Bean
    @ConditionalOnMissingBean
    DeviceService warpbayDevices(Warpbay warpbay) {
        return warpbay.service(DeviceService.class);
    }

    @Bean
    @ConditionalOnMissingBean
    ReportService warpbayReports(Warpbay warpbay) {
        return warpbay.service(ReportService.class);
    }

    @Bean
    @ConditionalOnMissingBean
    TenantService warpbayTenants(Warpbay warpbay) {
        return warpbay.service(TenantService.class);
    }

    @Bean
    @ConditionalOnMissingBean
    ToolkitService warpbayToolkits(Warpbay warpbay) {
        return warpbay.service(ToolkitService.class);
    }

    @Bean
    @ConditionalOnMissingBean
    LogService warpbayLogs(Warpbay warpbay) {
        return warpbay.service(LogService.class);
    }

    @Bean
    @ConditionalOnMissingBean
    Profiler warpbayProfiler(Warpbay warpbay) {
        return warpbay.service(Profiler.class);
    }

    @Bean
    @ConditionalOnMissingBean
    JavaKernels warpbayJavaKernels(Warpbay warpbay) {
        return warpbay.service(JavaKernels.class);
    }

    @Bean
    @ConditionalOnMissingBean
    CudaKernels warpbayCudaKernels(Warpbay warpbay) {
        return warpbay.service(CudaKernels.class);
    }

    @Bean
    @ConditionalOnMissingBean
    OnnxModels warpbayOnnxModels(Warpbay warpbay) {
        return warpbay.service(OnnxModels.class);
    }

    @Bean
    @ConditionalOnMissingBean
    TextModels warpbayTextModels(Warpbay warpbay) {
        return warpbay.service(TextModels.class);
    }

    @Bean
    @ConditionalOnMissingBean
    Blas warpbayBlas(Warpbay warpbay) {
        return warpbay.service(Blas.class);
    }

    @Bean
    @ConditionalOnMissingBean
    Dnn warpbayDnn(Warpbay warpbay) {
        return warpbay.service(Dnn.class);
    }

    @Bean
    @ConditionalOnMissingBean
    Fft warpbayFft(Warpbay warpbay) {
        return warpbay.service(Fft.class);
    }

    @Bean
    @ConditionalOnMissingBean
    Solver warpbaySolver(Warpbay warpbay) {
        return warpbay.service(Solver.class);
    }

    @Bean
    @ConditionalOnMissingBean
    Sparse warpbaySparse(Warpbay warpbay) {
        return warpbay.service(Sparse.class);
    }

    @Bean
    @ConditionalOnMissingBean
    RandomArrays warpbayRandomArrays(Warpbay warpbay) {
        return warpbay.service(RandomArrays.class);
    }

    @Bean
    @ConditionalOnMissingBean
    Tensors warpbayTensors(Warpbay warpbay) {
        return warpbay.service(Tensors.class);
    }

    @Bean
    @ConditionalOnMissingBean
    StateVectors warpbayStateVectors(Warpbay warpbay) {
        return warpbay.service(StateVectors.class);
    }

    @Bean
    @ConditionalOnMissingBean
    TensorNetworks warpbayTensorNetworks(Warpbay warpbay) {
        return warpbay.service(TensorNetworks.class);
    }

    @Bean
    @ConditionalOnMissingBean
    GpuMonitor warpbayGpuMonitor(Warpbay warpbay) {
        return warpbay.service(GpuMonitor.class);
    }
}
