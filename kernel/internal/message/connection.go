package message

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/termhood/termhood/internal/fault"
)

// A Connection is a connection file: where a kernel listens, and how it signs.
type Connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Heartbeat int    `json:"hb_port"`
	Scheme    string `json:"signature_scheme"`
	Key       string `json:"key"`
}

// ReadConnection reads and checks a connection file.
func ReadConnection(path string) (Connection, error) {
	c := Connection{Transport: "tcp", IP: "127.0.0.1"}
	content, err := os.ReadFile(path)
	if err != nil {
		return c, fault.Inputf("%w", err)
	}
	switch err := json.Unmarshal(content, &c); {
	case err != nil:
		return c, fault.Inputf("%s is not a connection file: %w", path, err)
	case c.Transport != "tcp" && c.Transport != "ipc":
		return c, fault.Inputf("%s: transport %q is not tcp or ipc", path, c.Transport)
	case c.IP == "":
		return c, fault.Inputf("%s: ip is empty", path)
	case min(c.Shell, c.Control, c.Stdin, c.IOPub, c.Heartbeat) <= 0:
		return c, fault.Inputf("%s: shell_port, control_port, stdin_port, iopub_port and hb_port must all be given", path)
	}
	return c, nil
}

// Address returns the network and address of one of the ports.
func (c Connection) Address(port int) (network, address string) {
	switch {
	case c.Transport == "ipc":
		return "unix", fmt.Sprintf("%s-%d", c.IP, port)
	case c.IP == "*":
		return "tcp", ":" + strconv.Itoa(port)
	}
	return "tcp", net.JoinHostPort(c.IP, strconv.Itoa(port))
}
