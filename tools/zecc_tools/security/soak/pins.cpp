// The simulator, with what its bus leaves out: byte strobes, late channels, back-pressure, a read
// beside a write, and short resets.
#include "zecc_sim.cpp"

// One write, one read, or both at once. The delays are in cycles.
struct zecc_transfer {
    uint32_t writes, write_address, write_data, strobes;
    uint32_t reads, read_address, read_data;
    uint32_t address_delay, data_delay, read_delay, answer_delay;
    uint32_t noise; // for the pins that the slave must ignore
};

extern "C" {

// A mutant has several mutations, of which this chooses one.
ZECC_SIM_API int zecc_mutation = 0;

// Returns whether the slave answered, with OKAY, in time.
ZECC_SIM_API int zecc_pins_transfer(zecc_sim *sim, zecc_transfer *t)
{
    Vzecc_top &top = sim->top;
    bool address = t->writes, data = t->writes, response = t->writes;
    bool request = t->reads, answer = t->reads, okay = true;
    top.s_axi_awprot = t->noise & 7;
    top.s_axi_arprot = t->noise >> 3 & 7;

    for (uint32_t cycle = 0; (response || answer) && cycle < ACCESS_LIMIT_CYCLES; cycle++) {
        top.s_axi_awvalid = address && cycle >= t->address_delay;
        top.s_axi_wvalid = data && cycle >= t->data_delay;
        top.s_axi_arvalid = request && cycle >= t->read_delay;
        top.s_axi_bready = top.s_axi_rready = cycle >= t->answer_delay;
        top.s_axi_awaddr = static_cast<uint16_t>(top.s_axi_awvalid ? t->write_address : t->noise);
        top.s_axi_araddr = static_cast<uint16_t>(top.s_axi_arvalid ? t->read_address : ~t->noise);
        top.s_axi_wdata = top.s_axi_wvalid ? t->write_data : t->noise;
        top.s_axi_wstrb = (top.s_axi_wvalid ? t->strobes : t->noise) & 0xf;

        if (top.s_axi_bvalid && top.s_axi_bready) {
            okay &= response && !address && !data && top.s_axi_bresp == 0;
            response = false;
        }
        if (top.s_axi_rvalid && top.s_axi_rready) {
            okay &= answer && !request && top.s_axi_rresp == 0;
            t->read_data = top.s_axi_rdata;
            answer = false;
        }
        address &= !(top.s_axi_awvalid && top.s_axi_awready);
        data &= !(top.s_axi_wvalid && top.s_axi_wready);
        request &= !(top.s_axi_arvalid && top.s_axi_arready);
        sim->tick();
    }
    top.s_axi_awvalid = top.s_axi_wvalid = top.s_axi_arvalid = 0;
    return okay && !response && !answer;
}

ZECC_SIM_API void zecc_pins_reset(zecc_sim *sim, uint32_t cycles)
{
    sim->top.s_axi_aresetn = 0;
    zecc_sim_run(sim, cycles);
    sim->top.s_axi_aresetn = 1;
    sim->tick();
}
}
