<?xml version="1.0" encoding="UTF-8"?>
<!-- No attribute has a default, since a console would save that, and so hide the environment and the settings files. -->
<metatype:MetaData xmlns:metatype="http://www.osgi.org/xmlns/metatype/v1.2.0">
  <OCD id="io.warpbay" name="Warpbay" description="GPU computing. An empty value leaves a setting to the environment, the settings files or its default.">
    <AD id="warpbay.device" type="String" required="false"
        name="Default device" description="The default device: auto, cpu, cuda or cuda:N. Default: auto."/>
    <AD id="warpbay.home" type="String" required="false"
        name="Home folder" description="The folder for the user's settings and all caches. Default: ~/.warpbay."/>
    <AD id="warpbay.driver.path" type="String" required="false"
        name="Driver" description="The driver library, or its folder."/>
    <AD id="warpbay.toolkit.path" type="String" required="false"
        name="Toolkit folder" description="The only installed toolkit to consider."/>
    <AD id="warpbay.toolkit.version" type="String" required="false"
        name="Toolkit release" description="The only CUDA release to consider, such as 12.9."/>
    <AD id="warpbay.toolkit.source" type="String" required="false"
        name="Toolkit source" description="local for only installed toolkits, and no download at all; download for only downloaded ones. Default: auto."/>
    <AD id="warpbay.compiler.version" type="String" required="false"
        name="Compiler release" description="The release to take NVRTC from; it must be of the same major. Default: the toolkit's."/>
    <AD id="warpbay.driver.compat" type="String" required="false"
        name="Forward compatibility" description="Whether a forward-compatibility driver may be used. Default: true."/>
    <AD id="warpbay.driver.compat.path" type="String" required="false"
        name="Forward-compatibility folder" description="The folder of the only forward-compatibility driver to try; it is always tried."/>
    <AD id="warpbay.driver.trial.seconds" type="String" required="false"
        name="Driver trial (s)" description="How long a child process may take to start a driver. Default: 30."/>
    <AD id="warpbay.toolkit.timeout.seconds" type="String" required="false"
        name="Provider time-out (s)" description="How long a provider may take to describe its toolkits before it is passed over. Default: 10."/>
    <AD id="warpbay.isolation" type="String" required="false"
        name="Isolation" description="none, or process to drive the GPUs from a worker process that is restarted after a fault. It is read at the start. Default: none."/>
    <AD id="warpbay.watchdog.seconds" type="String" required="false"
        name="Watchdog (s)" description="How long a call into the driver, a library or a provider may last before health fails. Default: 40."/>
    <AD id="warpbay.tenant.name" type="String" required="false"
        name="Tenant name" description="An embedding program's name as a tenant. Default: that of its WAR, or else program."/>
    <AD id="warpbay.download.sources" type="String" required="false"
        name="Download sources" description="Where downloads come from, in order; a mirror's URL or folder may be among them. Default: nvidia, maven."/>
    <AD id="warpbay.download.libraries" type="String" required="false"
        name="Library downloads" description="lazy fetches a library only when a program first asks for it, as the command line always does. Default: eager."/>
    <AD id="warpbay.download.timeout.seconds" type="String" required="false"
        name="Download time-out (s)" description="How long a server may be silent. Default: 30."/>
    <AD id="warpbay.offline" type="String" required="false"
        name="Offline" description="Whether to do without downloads, and use what is in the caches. Default: false."/>
    <AD id="warpbay.cache.shared" type="String" required="false"
        name="Shared cache" description="Another warpbay.home, whose toolkits and kernels are only read."/>
    <AD id="warpbay.debug" type="String" required="false"
        name="Forwarded logs" description="all, or a list such as core,cublas"/>
    <AD id="warpbay.debug.synchronous" type="String" required="false"
        name="Synchronous mode" description="true waits for each operation on a GPU, so that a fault is blamed on the right one"/>
    <AD id="warpbay.libraries.wanted" type="String" required="false"
        name="Wanted libraries" description="The only libraries that weigh in the choice of toolkit, and are fetched ahead of their use"/>
    <AD id="warpbay.libraries.disabled" type="String" required="false"
        name="Disabled libraries" description="Libraries to leave off, such as cublas."/>
    <AD id="warpbay.memory.soft.limit" type="String" required="false"
        name="Soft memory limit" description="What a GPU's pool may hold before it gives freed memory back: 512MiB, 4GB, 80%. Default: none."/>
    <AD id="warpbay.memory.hard.limit" type="String" required="false"
        name="Hard memory limit" description="What the arrays on a GPU may occupy. Default: none."/>
    <AD id="warpbay.memory.idle.seconds" type="String" required="false"
        name="Idle pool (s)" description="How long a pool is unused before it is emptied; 0 for never. Default: 60."/>
    <AD id="warpbay.tenant.quota" type="String" required="false"
        name="Quota of each tenant" description="What each tenant may have on each device. Default: none."/>
    <AD id="warpbay.tenant.quotas" type="String" required="false"
        name="Quotas of single tenants" description="By the bundle's symbolic name, such as com.example.search=2GiB, reports=25%."/>
    <AD id="warpbay.tenant.clear.memory" type="String" required="false"
        name="Clear memory" description="Whether empty clears its memory, so that it shows no freed data. Default: true."/>
    <AD id="warpbay.tenant.origins" type="String" required="false"
        name="Track origins" description="Whether arrays remember where they were made, for leak reports; it slows each operation. Default: false."/>
    <AD id="warpbay.kernel.races" type="String" required="false"
        name="Find races" description="Whether the CPU looks for races in Java kernels, which it then runs on one thread. Default: false."/>
    <AD id="warpbay.settings.version" type="String" required="false"
        name="Settings version" description="The layout of a settings file. Default: 1."/>
  </OCD>
  <Designate pid="io.warpbay">
    <Object ocdref="io.warpbay"/>
  </Designate>
</metatype:MetaData>
